import * as z from 'zod';
import { labelNameIn } from '../../store/lists/session-filter.js';
import { readingScope } from '../access/caller.js';
import { customerChoice, queryFilter, wholeNumberText } from '../fields.js';
import { invalid, parseWith } from '../refusal.js';
import type { Endpoint } from '../service.js';
import { GROUPINGS, MAX_GROUPS, STATS_SORTS } from './add-up.js';
import { isTimeZone } from './days.js';
import { figuresSchema } from './tally.js';

/** More than anyone reads, and few enough for the reply that an SDK takes. */
const MAX_ROWS = 1000;
const BY_RULE = `must be one of ${GROUPINGS.join(', ')}, or label:NAME`;

const choices = customerChoice.extend({
  by: z
    .string(BY_RULE)
    .refine((by) => GROUPINGS.includes(by) || labelNameIn(by), BY_RULE)
    .describe(`What each row is for. It ${BY_RULE}`),
  time_zone: z.string().refine(isTimeZone, 'must be a name such as Europe/Oslo').default('UTC'),
  sort: z.enum(Object.keys(STATS_SORTS) as (keyof typeof STATS_SORTS)[]).optional(),
  limit: wholeNumberText(1, MAX_ROWS).optional(),
});

const rowSchema = figuresSchema.extend({
  key: z.string().nullable(),
  filter: z.record(z.string(), z.string()).describe("The filters that list the row's sessions"),
});

export const stats: Endpoint = {
  parameters: z.object({ ...choices.shape, ...queryFilter.shape }),
  reply: z.object({
    data: z.array(rowSchema),
    row_count: z.int().describe('How many rows there are before the limit'),
    total: figuresSchema,
    label_names: z.array(z.string()),
    time_zone: z.string(),
  }),
  async handle({ scans }, caller, parameters) {
    const { by, time_zone, sort, limit = MAX_ROWS, ...customer } = parseWith(choices, parameters);
    const filter = parseWith(queryFilter, parameters);
    const scope = readingScope(caller, customer);
    const result = await scans.run('addUp', { scope, filter, by, time_zone, sort, limit });
    if (result) return { ...result, time_zone };
    throw invalid(`by gives more than ${MAX_GROUPS} rows; shorten the period, or add a filter`);
  },
};
