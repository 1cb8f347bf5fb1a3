// The tape player. It is an entry of its own, since it reads files and needs no MSW.

import { readFile } from 'node:fs/promises';
import { keepTap, placeTap } from '../../init/process-tap.js';
import { NexusError } from '../../protocol/errors.js';
import { isIdentifier } from '../../protocol/identifiers.js';
import { damagedTape, invalidTape, readTapeText } from '../../protocol/tape-file.js';
import type { Session } from '../../recorder/session.js';
import { playing } from '../../session/blocks.js';
import { SCOPE } from '../../session/trace.js';
import { InMemoryRecorder } from '../memory/index.js';
import { Player, type TapeOptions } from './player.js';
import { updateTape } from './update.js';

export type { LiveOptions, TapeOptions } from './player.js';

// Now, since some clients keep the `fetch` that they find, and are made before a tape is loaded.
keepTap();

/** A recorded session that answers a test's model calls and tools. */
export interface Tape {
  /** Run the application in `withSession(tape.session, ...)`. */
  readonly session: Session;
  /** What the user said, in order. */
  readonly userMessages: readonly string[];
  /** For a client that has no tap. It never reaches the network, unless `live` is given. */
  readonly fetch: typeof fetch;
  /** The body of each request that the application has sent. */
  // biome-ignore lint/suspicious/noExplicitAny: a test reads these as it would the result of JSON.parse.
  readonly requests: readonly Record<string, any>[];
  /** Throws `TAPE_MISMATCH` for the first difference, or for a recorded call that was never made. */
  verify(): void;
}

async function readText(path: string | URL): Promise<string> {
  let bytes: Uint8Array;
  try {
    bytes = await readFile(path);
  } catch (cause) {
    const message = `the tape cannot be read: ${(cause as Error).message}`;
    throw new NexusError('TAPE_INVALID', message, { reason: 'unreadable', cause });
  }
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw invalidTape('unicode', 'the tape is not UTF-8; write it with nexus tape --output');
  }
}

/** Loads a file that `nexus tape` made. Each test loads its own, since a tape plays once. */
export async function loadTape(path: string | URL, options: TapeOptions = {}): Promise<Tape> {
  const text = await readText(path);
  const { session: sessionId, steps } = readTapeText(text);
  if (!isIdentifier(sessionId)) throw damagedTape('the file', 'has no valid "session"');
  const player = new Player(steps, options, process.env.NEXUS_TAPE_UPDATE === '1');
  const session = new InMemoryRecorder({ contentCapture: 'DISABLED' }).session(sessionId);
  session[SCOPE].trace.host.tape = player;
  placeTap();
  return {
    session,
    userMessages: steps.flatMap((step) => ('user' in step ? step.user : [])),
    fetch: player.fetch,
    requests: player.requests,
    verify() {
      // A block that gave a lazy thenable, as Supertest's requests are, is not seen to end.
      for (const block of playing)
        if (block.scope?.trace.host.tape === player) playing.delete(block);
      player.verify();
      if (player.updates.size > 0) updateTape(path, text, steps, player.updates);
    },
  };
}
