import { newMemory, type SessionMemory, type SessionName, sessionKey } from '@rainlib/nexus-otlp';
import { readMemories, writeMemories } from '../../store/otlp/memories.js';
import type { Db, Row } from '../../store/tables.js';
import type { Keyring } from '../encryption/keyring.js';
import type { Marks } from './governance.js';
import { inStatements } from './limits.js';
import { memoryOwner } from './sealing.js';

/** A step may read the memories of a thousand sessions. An ordinary one is about a kilobyte. */
const MAX_MEMORY_LENGTH = 65_536;
/** What one step opens in all. A session past it starts afresh. */
const MAX_OPENED_BYTES = 8_388_608;

/** The memories of the sessions in one step. They hold digests of messages, and so are sealed. */
export class Memories {
  readonly #rows = new Map<string, Row<'otlp_memories'>>();
  readonly #open = new Map<string, SessionName & { memory: SessionMemory }>();

  constructor(
    private readonly keyring: Keyring,
    private readonly environment: number,
  ) {}

  async load(tx: Db, sessions: SessionName[]): Promise<void> {
    let bytes = 0;
    for (const some of inStatements(sessions)) {
      for (const row of await readMemories(tx, this.environment, some)) {
        // Its key may have been retired, which a memory does not stand in the way of.
        if (!this.keyring.fingerprint(row.key_id)) continue;
        bytes += row.sealed.length;
        if (bytes > MAX_OPENED_BYTES) return;
        this.#rows.set(sessionKey({ sessionId: row.session_id, customer: row.customer }), row);
      }
    }
  }

  of(session: SessionName): SessionMemory {
    const key = sessionKey(session);
    const row = this.#rows.get(key);
    const memory: SessionMemory =
      this.#open.get(key)?.memory ??
      (row ? JSON.parse(this.keyring.open(memoryOwner(this.environment, key), row)) : newMemory());
    this.#open.set(key, { ...session, memory });
    return memory;
  }

  async save(tx: Db, marks: Marks): Promise<void> {
    const { environment, keyring } = this;
    const rows = [...this.#open].flatMap(([key, { memory, ...session }]) => {
      if (marks('erased', session)) return [];
      const whole = JSON.stringify(memory);
      const text = whole.length > MAX_MEMORY_LENGTH ? JSON.stringify(newMemory()) : whole;
      const named = { environment, session_id: session.sessionId, customer: session.customer };
      return {
        ...named,
        updated_at: Date.now(),
        ...keyring.seal(memoryOwner(environment, key), text),
      };
    });
    for (const some of inStatements(rows)) await writeMemories(tx, some);
  }
}
