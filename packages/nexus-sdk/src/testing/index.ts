export type { MockFault } from './faults.js';
export { createNexusMock, type NexusMock, type ReceivedRequest } from './mock.js';
export type { ReceivedEvent } from './store.js';
