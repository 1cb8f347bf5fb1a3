import { memorySpool } from '../../recorder/memory-spool.js';
import { Recorder } from '../../recorder/recorder.js';
import type { RecorderOptions } from '../../recorder/types.js';
import type { ReceivedEvent } from '../store.js';
import { MemorySender } from './sender.js';

export interface MemoryRecorder extends Recorder {
  /** Flushes, and gives the events of one session or of all, in the order they occurred. */
  events(sessionId?: string): Promise<ReceivedEvent[]>;
}

/** A real recorder whose events stay in memory, for your tests. It captures `FULL` unless told. */
export function memoryRecorder(
  options: Partial<Omit<RecorderOptions, 'client'>> = {},
): MemoryRecorder {
  const client = new MemorySender();
  const { contentCapture = 'FULL', spool = memorySpool() } = options;
  const recorder = new Recorder({ ...options, contentCapture, spool, client });
  async function events(sessionId?: string): Promise<ReceivedEvent[]> {
    await recorder.flush();
    return client.events(sessionId);
  }
  return Object.assign(recorder, { events });
}
