import { crc32 } from 'node:zlib';
import { strictDecoder } from '../protocol/utf8.js';
import type { SpoolRow } from '../recorder/spool.js';

export type LaneName = Pick<SpoolRow, 'operationId' | 'customerAccountId'>;
type Content = Pick<SpoolRow, 'eventKey' | 'item'>;

/** Covers the names too, since a changed one would send a sound item to the wrong place. */
export function checksum(lane: LaneName, { eventKey, item }: Content): number {
  return crc32(item, crc32(`${lane.operationId}\n${lane.customerAccountId}\n${eventKey}\n`));
}

export function isDamaged(lane: LaneName, row: Content & { checksum: number | null }): boolean {
  if (row.checksum !== null) return row.checksum !== checksum(lane, row);
  // Release 0.1 wrote it. This much keeps it from spoiling every batch that it is in.
  try {
    return JSON.parse(strictDecoder().decode(row.item)).event_key !== row.eventKey;
  } catch {
    return true;
  }
}
