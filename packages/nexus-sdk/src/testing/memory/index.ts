// The test double. It is an entry of its own, so that it loads without MSW.

export type { ReceivedEvent } from '../store.js';
export { type MemoryRecorder, memoryRecorder } from './recorder.js';
export { MemorySender } from './sender.js';
