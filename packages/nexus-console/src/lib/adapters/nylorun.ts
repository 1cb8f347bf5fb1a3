import { decodeNylorun, NYLORUN_SCHEMA } from '@rainlib/nexus-replay-view';
import type { ReplayAdapter } from './registry.js';

/** A Nylorun envelope. Types that are not conversation show their payload as JSON. */
export const nylorunAdapter: ReplayAdapter = {
  id: 'nylorun-event',
  schemas: [NYLORUN_SCHEMA],
  decode: decodeNylorun,
};
