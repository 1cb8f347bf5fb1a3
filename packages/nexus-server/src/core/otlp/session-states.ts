import {
  type Group,
  mergeStates,
  newSessionState,
  type SessionName,
  type SessionState,
  sessionKey,
} from '@rainlib/nexus-otlp';
import { entryOf } from '@rainlib/nexus-sdk/internal';
import {
  readStates,
  removeState,
  type StoredState,
  writeStates,
} from '../../store/otlp/session-states.js';
import type { Db } from '../../store/tables.js';
import type { Keyring } from '../encryption/keyring.js';
import { stateOwner } from './sealing.js';

/** A step may read the states of hundreds of sessions. An ordinary one is a few kilobytes. */
const MAX_STATE_LENGTH = 163_840;

/** A trace's ID is no session that its groups share, so each has a state of its own there. */
export function stateName({ trace_id, session_id, customer, awaits }: Group): SessionName {
  const isApart = awaits && session_id === trace_id;
  return { session_id, customer: isApart ? `${customer}\n${awaits}` : customer };
}

/** The states of some sessions. They hold digests of messages, and so are sealed. */
export class SessionStates {
  readonly #rows: Map<string, StoredState>;
  readonly #open = new Map<string, { name: SessionName; state: SessionState }>();

  constructor(
    private readonly keyring: Keyring,
    private readonly environment: number,
    rows: StoredState[],
  ) {
    // A key may have been retired, which a state does not stand in the way of.
    const readable = rows.filter((row) => keyring.fingerprint(row.key_id));
    this.#rows = new Map(readable.map((row) => [sessionKey(row), row]));
  }

  of(group: Group): SessionState {
    const name = stateName(group);
    const key = sessionKey(name);
    const row = this.#rows.get(key);
    const read = () =>
      row
        ? JSON.parse(this.keyring.open(stateOwner(this.environment, key), row))
        : newSessionState();
    return entryOf(this.#open, key, () => ({ name, state: read() })).state;
  }

  /** Each state that was asked for, as it is now. */
  sealed(): StoredState[] {
    const { environment, keyring } = this;
    return Array.from(this.#open, ([key, { name, state }]) => {
      const whole = JSON.stringify(state);
      const text = whole.length > MAX_STATE_LENGTH ? JSON.stringify(newSessionState()) : whole;
      const sealed = keyring.seal(stateOwner(environment, key), text);
      return { environment, ...name, updated_at: Date.now(), ...sealed };
    });
  }
}

/** Lets a session go on from the calls that have moved to it. With no `to`, they are forgotten. */
export async function moveState(
  tx: Db,
  keyring: Keyring,
  environment: number,
  from: Group,
  to: Group | undefined,
): Promise<void> {
  const source = stateName(from);
  if (to && sessionKey(stateName(to)) === sessionKey(source)) return;
  if (to) {
    const rows = await readStates(tx, environment, [source, stateName(to)]);
    const states = new SessionStates(keyring, environment, rows);
    const target = states.of(to);
    Object.assign(target, mergeStates(target, states.of(from)));
    await writeStates(tx, states.sealed().slice(0, 1));
  }
  await removeState(tx, environment, source);
}
