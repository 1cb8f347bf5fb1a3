import { memorySpool } from '../../delivery/memory-spool.js';
import { Recorder } from '../../recorder/recorder.js';
import type { RecorderOptions } from '../../recorder/types.js';
import type { ReceivedEvent } from '../store.js';
import { InMemorySender } from './sender.js';

/** A real recorder whose events stay in memory, for your tests. It captures `FULL` unless told. */
export class InMemoryRecorder extends Recorder {
  readonly #sender: InMemorySender;

  constructor(options: Partial<Omit<RecorderOptions, 'client'>> = {}) {
    const client = new InMemorySender();
    const { contentCapture = 'FULL', spool = memorySpool() } = options;
    super({ ...options, contentCapture, spool, client });
    this.#sender = client;
  }

  /** Flushes, and gives the events of one session or of all, in the order they occurred. */
  async events(sessionId?: string): Promise<ReceivedEvent[]> {
    await this.flush();
    return this.#sender.events(sessionId);
  }
}
