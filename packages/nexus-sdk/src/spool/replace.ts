import { rmSync } from 'node:fs';
import { laneFor } from './append.js';
import { SpoolFile } from './file.js';
import type { Recorders } from './recorders.js';
import type { LaneName } from './schema.js';

const COLUMNS =
  'event_key, available_at, deferrals, error_code, item, checksum, recorded_at, recorder';
const INSERT = `INSERT OR IGNORE INTO events (lane, ${COLUMNS})
  VALUES (@lane, @${COLUMNS.replaceAll(', ', ', @')})`;

/**
 * Moves a spool whose files were deleted under it to new ones. The old connection can still read
 * them until it closes. Gives the new file and the number of rows that it was given.
 */
export function replaceFile(
  old: SpoolFile,
  remains: readonly string[],
  recorders: Recorders,
): { file: SpoolFile; moved: number } {
  // A new database must not meet the old one's WAL or index, nor the other way round.
  for (const path of remains) rmSync(path, { force: true });
  const file = new SpoolFile(old.path, old.options);
  let moved = 0;
  try {
    file.write(() => {
      recorders.rejoin(file);
      const rows = old.sql(
        `SELECT destination, operation_id AS operationId, customer_account_id AS customerAccountId,
           ${COLUMNS}
         FROM events CROSS JOIN lanes ON lane = lanes.id ORDER BY events.id`,
      );
      for (const row of rows.iterate() as Iterable<LaneName & { destination: string }>) {
        file.run(INSERT, { ...row, lane: laneFor(file, row.destination, row) });
        moved++;
      }
    });
  } catch (error) {
    file.close();
    throw error;
  }
  old.close();
  return { file, moved };
}
