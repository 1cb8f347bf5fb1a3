import { mergeMemories, newMemory, type SessionMemory, sessionKey } from '@rainlib/nexus-otlp';
import type { GroupName } from '../../store/otlp/groups.js';
import {
  type MemoryName,
  readMemories,
  removeMemory,
  type StoredMemory,
  writeMemories,
} from '../../store/otlp/memories.js';
import type { Db } from '../../store/tables.js';
import type { Keyring } from '../encryption/keyring.js';
import { memoryOwner } from './sealing.js';

/** A step may read the memories of hundreds of sessions. An ordinary one is about a kilobyte. */
const MAX_MEMORY_LENGTH = 65_536;

/** A trace's ID is no session that its groups share, so each has a memory of its own there. */
export function memoryName({ trace_id, session_id, customer, awaits }: GroupName): MemoryName {
  const isApart = awaits && session_id === trace_id;
  return { session_id, customer: isApart ? `${customer}\n${awaits}` : customer };
}

function keyOf({ session_id, customer }: MemoryName): string {
  return sessionKey({ sessionId: session_id, customer });
}

/** The memories of some sessions. They hold digests of messages, and so are sealed. */
export class Memories {
  readonly #rows: Map<string, StoredMemory>;
  readonly #open = new Map<string, { name: MemoryName; memory: SessionMemory }>();

  constructor(
    private readonly keyring: Keyring,
    private readonly environment: number,
    rows: StoredMemory[],
  ) {
    // A key may have been retired, which a memory does not stand in the way of.
    const readable = rows.filter((row) => keyring.fingerprint(row.key_id));
    this.#rows = new Map(readable.map((row) => [keyOf(row), row]));
  }

  of(group: GroupName): SessionMemory {
    const name = memoryName(group);
    const key = keyOf(name);
    const row = this.#rows.get(key);
    const memory: SessionMemory =
      this.#open.get(key)?.memory ??
      (row ? JSON.parse(this.keyring.open(memoryOwner(this.environment, key), row)) : newMemory());
    this.#open.set(key, { name, memory });
    return memory;
  }

  /** Each memory that was asked for, as it is now. */
  sealed(): StoredMemory[] {
    const { environment, keyring } = this;
    return Array.from(this.#open, ([key, { name, memory }]) => {
      const whole = JSON.stringify(memory);
      const text = whole.length > MAX_MEMORY_LENGTH ? JSON.stringify(newMemory()) : whole;
      const sealed = keyring.seal(memoryOwner(environment, key), text);
      return { environment, ...name, updated_at: Date.now(), ...sealed };
    });
  }
}

/** Lets a session go on from the calls that have moved to it. With no `to`, they are forgotten. */
export async function moveMemory(
  tx: Db,
  keyring: Keyring,
  environment: number,
  from: GroupName,
  to: GroupName | undefined,
): Promise<void> {
  const source = memoryName(from);
  if (to && keyOf(memoryName(to)) === keyOf(source)) return;
  if (to) {
    const rows = await readMemories(tx, environment, [source, memoryName(to)]);
    const memories = new Memories(keyring, environment, rows);
    const target = memories.of(to);
    Object.assign(target, mergeMemories(target, memories.of(from)));
    await writeMemories(tx, memories.sealed().slice(0, 1));
  }
  await removeMemory(tx, environment, source);
}
