import { join } from 'node:path';
import { memorySpool, NexusClient, Recorder, type Spool } from '@rainlib/nexus-sdk';
import type { Contender, Setup } from './contender.js';

/** Conversations that a busy server has going at once. */
const SESSIONS = 100;

function recorderOver(spool: Spool, { sinkUrl }: Setup, sessions: number): Contender {
  const client = new NexusClient({ baseUrl: sinkUrl, apiKey: 'bench' });
  const recorder = new Recorder({ client, spool, contentCapture: 'FULL', onError: () => {} });
  return {
    async record(events) {
      // Each session awaits its event before it takes the next from the shared iterator.
      const shared = events[Symbol.iterator]();
      const talk = async (_: unknown, index: number): Promise<void> => {
        const session = recorder.session(`session-${index}`);
        for (let next = shared.next(); !next.done; next = shared.next()) {
          await session.message(next.value);
        }
      };
      await Promise.all(Array.from({ length: sessions }, talk));
    },
    flush: () => recorder.flush({ timeoutMs: Infinity }),
  };
}

export function inMemory(setup: Setup): Contender {
  return recorderOver(memorySpool(), setup, 1);
}

export async function onDisk(setup: Setup, sessions = SESSIONS): Promise<Contender> {
  const { openSpool } = await import('@rainlib/nexus-sdk/spool');
  return recorderOver(openSpool(join(setup.folder, 'spool.db')), setup, sessions);
}
