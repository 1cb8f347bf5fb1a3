import { DEFAULT_PAGE_ROWS, MAX_PAGE_ROWS } from '@rainlib/nexus-sdk/internal';
import * as z from 'zod';
import type { Position, Window } from '../../store/keyset.js';
import type { Db, Scope } from '../../store/tables.js';
import { readingScope } from '../access/caller.js';
import { customerChoice, wholeNumberText } from '../fields.js';
import { parseWith } from '../refusal.js';
import type { Endpoint, Service } from '../service.js';

/** The parameters that every list takes. */
export function paging(maxRows = MAX_PAGE_ROWS) {
  return customerChoice.extend({
    limit: wholeNumberText(1, maxRows).optional(),
    cursor: z.string().optional(),
  });
}

export function pageSchema(row: z.ZodType) {
  return z.object({ data: z.array(row), next_cursor: z.string() });
}

interface Listing<Filter, Stored, Reply> {
  /** Signed into its cursors. */
  name: string;
  filter: z.ZodObject & z.ZodType<Filter>;
  maxRows?: number;
  schema: z.ZodType<Reply>;
  rows(db: Db, scope: Scope, filter: Filter, window: Window, service: Service): Promise<Stored[]>;
  position(row: Stored): Position;
  reply(row: Stored, retentionDays: number): Reply;
}

export function defineList<Filter, Stored, Reply>(
  listing: Listing<Filter, Stored, Reply>,
): Endpoint {
  const pageParameters = paging(listing.maxRows);
  return {
    parameters: z.object({ ...listing.filter.shape, ...pageParameters.shape }),
    reply: pageSchema(listing.schema),
    async handle(service, caller, parameters) {
      const { store, cursors } = service;
      const filter = parseWith<Filter>(listing.filter, parameters);
      const page = parseWith(pageParameters, parameters);
      const { limit = DEFAULT_PAGE_ROWS, cursor } = page;
      const scope = readingScope(caller, page);
      // Parsing has put the filters in the schema's order. The page size is free to change, and an
      // offset only says where the first page starts.
      const binding = [listing.name, scope, { ...filter, offset: undefined }];
      const after = cursor === undefined ? undefined : cursors.read(binding, cursor);
      // One row more tells whether there is another page.
      const window = { after, limit: limit + 1 };
      const rows = await listing.rows(store.db, scope, filter, window, service);
      const last = rows.length > limit ? rows[limit - 1] : undefined;
      return {
        data: rows.slice(0, limit).map((row) => listing.reply(row, caller.retention_days)),
        next_cursor: last ? cursors.write(binding, listing.position(last)) : '',
      };
    },
  };
}
