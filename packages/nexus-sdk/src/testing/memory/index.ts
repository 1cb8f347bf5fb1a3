// The test double. It is an entry of its own, so that it loads without MSW.

export type { ReceivedEvent } from '../store.js';
export { InMemoryRecorder } from './recorder.js';
export { InMemorySender } from './sender.js';
