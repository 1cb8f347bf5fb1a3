export {
  listRejected,
  purgeSpool,
  type RejectedRow,
  requeueRejected,
  type SpoolStatus,
  spoolStatus,
} from './maintenance.js';
export { openSpool, type SpoolOptions } from './sqlite-spool.js';
