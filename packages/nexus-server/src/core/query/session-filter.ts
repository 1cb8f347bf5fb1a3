import { z } from 'zod';
import { sortableTime } from '../../store/instant.js';
import { identifier, prefix, shortString, timestamp } from '../fields.js';

/** The filters that the session list and search share. A query and a body spell a boolean apart. */
export function sessionFilter<Flag extends z.ZodType<boolean>>(flag: Flag) {
  return z
    .object({
      q: prefix.optional().describe('The start of a session ID'),
      type: shortString.optional().describe('Only sessions with an event of this type'),
      session_id: identifier.optional(),
      failed: flag.optional().describe('Only sessions with a failure, or only those without'),
      since: timestamp.optional().describe('Only sessions whose last event is at or after this'),
      until: timestamp.optional().describe('Only sessions whose first event is at or before this'),
    })
    .refine(({ since, until }) => !until || sortableTime(since) <= sortableTime(until), {
      path: ['until'],
      error: 'must not be before since',
    });
}
