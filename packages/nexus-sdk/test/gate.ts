import { onTestFinished, vi } from 'vitest';
import {
  type Batch,
  type BatchSender,
  memorySpool,
  NexusError,
  Recorder,
  type RecorderOptions,
} from '../src/index.js';
import { InMemorySender } from '../src/testing/memory/index.js';

/** A sender that a test can take down or stall, in front of a store that several may share. */
export class Gate implements BatchSender {
  state: 'open' | 'down' | 'stalled' = 'open';
  readonly batches: Batch[] = [];

  constructor(readonly store = new InMemorySender()) {}

  destination(): string {
    return 'd';
  }

  async sendBatch(batch: Batch) {
    this.batches.push(batch);
    if (this.state === 'down') throw new NexusError('UNAVAILABLE', 'down', { status: 503 });
    if (this.state === 'stalled') await new Promise(() => {});
    return this.store.sendBatch(batch);
  }
}

/** A recorder for one test, with the codes that its `onError` has heard. */
export function startRecorder(options: Partial<RecorderOptions<BatchSender>> = {}) {
  const codes: string[] = [];
  const recorder = new Recorder({
    client: new Gate(),
    spool: memorySpool(),
    contentCapture: 'FULL',
    onError: ({ code }) => codes.push(code),
    ...options,
  });
  onTestFinished(async () => {
    // Closing takes timers.
    vi.useRealTimers();
    await recorder.close({ timeoutMs: 0 }).catch(() => {});
  });
  const session = recorder.session('s');
  const say = (content: unknown = 'hello') => session.message({ role: 'user', content });
  return { recorder, codes, say };
}

/** Fakes the timers for one test, and gives the function that moves them on. */
export function fakeTime(): (ms: number) => Promise<unknown> {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  return (ms) => vi.advanceTimersByTimeAsync(ms);
}
