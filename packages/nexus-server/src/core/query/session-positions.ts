import { z } from 'zod';
import { findOperation } from '../../store/operations.js';
import { eventPositions } from '../../store/session-events.js';
import { findSession } from '../../store/sessions.js';
import { flagText, identifier, offset } from '../fields.js';
import { eventNameEnding } from '../ingest/names.js';
import { defineList } from './page.js';
import { MAX_LONG_PAGE_ROWS } from './session-reads.js';

export const sessionPositions = defineList({
  name: 'session-positions',
  filter: z
    .object({
      session_id: identifier,
      event_id: identifier.optional(),
      failed: flagText.optional(),
      operation_id: identifier.optional(),
      offset: offset.optional().describe('The first position to consider'),
    })
    .refine(({ event_id, failed }) => (event_id === undefined ? failed : failed === undefined), {
      error: 'must give either event_id or failed=true',
    }),
  maxRows: MAX_LONG_PAGE_ROWS,
  schema: z.object({ position: z.int() }),
  async rows(db, scope, { session_id, event_id, operation_id, offset = 0 }, { after, limit }) {
    const session = await findSession(db, scope, session_id);
    const operation = operation_id ? await findOperation(db, scope, operation_id) : undefined;
    if (session === undefined || (operation_id && !operation)) return [];
    const choice = {
      nameEnding: event_id && eventNameEnding(session_id, event_id),
      operation: operation?.id,
    };
    const first = after ? Number(after[0]) + 1 : offset;
    return eventPositions(db, { session, customer: scope.customer }, choice, { first, limit });
  },
  position: (row) => [row.position],
  reply: (row) => row,
});
