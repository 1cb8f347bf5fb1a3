import { removeStatesUnderOtherKeys } from '../../store/otlp/session-states.js';
import { partsUnderOtherKeys, resealPart } from '../../store/otlp/waiting-parts.js';
import type { Db } from '../../store/tables.js';
import type { BodyOwner, Keyring } from '../encryption/keyring.js';

/** Parts of up to some megabytes each are in memory together. */
const PARTS_PER_STEP = 10;
/** No operation has this row ID, so nothing sealed here opens as a body. */
const NO_OPERATION = 0;

interface PartName {
  environment: number;
  trace_id: string;
  span_id: string;
  log_id: string;
}

export function partOwner({ environment, trace_id, span_id, log_id }: PartName): BodyOwner {
  return { environment, operation: NO_OPERATION, span_id: `part ${trace_id} ${span_id} ${log_id}` };
}

/** The word `memory` is part of what stored states were sealed with. */
export function stateOwner(environment: number, sessionKey: string): BodyOwner {
  return { environment, operation: NO_OPERATION, span_id: `memory ${sessionKey}` };
}

/** Seals what is waiting with the writing key, and forgets what can be done without. */
export async function reencryptWaiting(db: Db, keyring: Keyring): Promise<void> {
  await removeStatesUnderOtherKeys(db, keyring.writingId);
  for (let after = 0; ; ) {
    const parts = await partsUnderOtherKeys(db, keyring.writingId, after, PARTS_PER_STEP);
    if (parts.length === 0) return;
    for (const part of parts) {
      const owner = partOwner(part);
      await resealPart(db, part, keyring.seal(owner, keyring.open(owner, part)));
      after = part.id;
    }
  }
}
