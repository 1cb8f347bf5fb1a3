import { DEFAULT_PAGE_ROWS, MAX_PAGE_ROWS } from '@rainlib/nexus-sdk/internal';
import { z } from 'zod';
import type { Position, Window } from '../../store/keyset.js';
import type { Db, Scope } from '../../store/tables.js';
import { type Caller, scopeOf } from '../access/caller.js';
import { shortString, wholeNumberText } from '../fields.js';
import { parseWith } from '../refusal.js';
import type { Service } from '../service.js';

const paging = z.object({
  customer_account_id: shortString.optional(),
  limit: wholeNumberText(1, MAX_PAGE_ROWS).optional(),
  cursor: z.string().optional(),
});

interface Listing<Filter, Stored, Reply> {
  /** Signed into its cursors. */
  name: string;
  filter: z.ZodObject & z.ZodType<Filter>;
  schema: z.ZodType<Reply>;
  rows(db: Db, scope: Scope, filter: Filter, window: Window): Promise<Stored[]>;
  position(row: Stored): Position;
  reply(row: Stored, retentionDays: number): Reply;
}

/** A list as a transport sees it. */
export interface List {
  parameters: z.ZodObject;
  schema: z.ZodType;
  read(service: Service, caller: Caller, parameters: unknown): Promise<unknown>;
}

export function defineList<Filter, Stored, Reply>(listing: Listing<Filter, Stored, Reply>): List {
  return {
    parameters: listing.filter.extend(paging.shape),
    schema: z.object({ data: z.array(listing.schema), next_cursor: z.string() }),
    async read({ store, cursors }, caller, parameters) {
      const filter = parseWith<Filter>(listing.filter, parameters);
      const page = parseWith(paging, parameters);
      const { limit = DEFAULT_PAGE_ROWS, cursor } = page;
      const scope = scopeOf(caller, page.customer_account_id);
      // Parsing has put the filters in the schema's order. The page size is free to change.
      const binding = [listing.name, scope, filter];
      const after = cursor === undefined ? undefined : cursors.read(binding, cursor);
      // One row more tells whether there is another page.
      const rows = await listing.rows(store.db, scope, filter, { after, limit: limit + 1 });
      const last = rows.length > limit ? rows[limit - 1] : undefined;
      return {
        data: rows.slice(0, limit).map((row) => listing.reply(row, caller.retention_days)),
        next_cursor: last ? cursors.write(binding, listing.position(last)) : '',
      };
    },
  };
}
