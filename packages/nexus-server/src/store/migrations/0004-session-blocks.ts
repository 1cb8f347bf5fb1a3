/** The indexes of `session-blocks.ts`. With `+ 0`, its queries can use no other. */
export function sessionBlocks(): string {
  const block = '(id / 1024), (environment + 0)';
  return `
create index session_blocks_listed on session_parts (${block}, recency, id);
create index session_blocks_by_name on session_parts (${block}, session_id);
create index session_blocks_by_start on session_parts (${block}, first_instant)`;
}
