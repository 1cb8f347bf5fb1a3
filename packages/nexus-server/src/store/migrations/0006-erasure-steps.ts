import type { ColumnTypes } from './column-types.js';

/** What lets an erasure go in short steps, and be finished after a crash. */
export function erasureSteps({ int }: ColumnTypes): string {
  return `
create table unfinished_erasures (session ${int} primary key, next_arrival ${int} not null);
create index spans_snapshots on spans (customer, environment, id) where sequence = 0;
create index session_traces_by_trace on session_traces (trace)`;
}
