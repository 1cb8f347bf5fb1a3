import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  addFingerprint,
  isKeyInUse,
  listFingerprints,
  removeFingerprint,
} from '../../store/bodies.js';
import { createPrivateFile, ENCRYPTION_KEY_FILE } from '../../store/data-directory.js';
import { partsUseKey } from '../../store/otlp/waiting-parts.js';
import type { Store, StoreLocation } from '../../store/store.js';
import type { Db } from '../../store/tables.js';
import { KEY_BYTES, Keyring } from './keyring.js';

const VARIABLE = 'NEXUS_ENCRYPTION_KEYS';

export interface KeySource extends StoreLocation {
  /** The value of `NEXUS_ENCRYPTION_KEYS`. It comes before the key file. */
  encryptionKeys?: string;
}

/** Refuses to go on without a key that a body needs, and forgets one that none does. */
async function checkMissingKeys(tx: Db, keyring: Keyring | undefined, source: string) {
  for (const { id } of await listFingerprints(tx)) {
    if (keyring?.fingerprint(id)) continue;
    if ((await isKeyInUse(tx, id)) || (await partsUseKey(tx, id))) {
      throw new Error(
        `Stored bodies need the encryption key ${id}, which is missing from ${source}.`,
      );
    }
    await removeFingerprint(tx, id);
  }
}

async function readKeyring(tx: Db, { data, databaseUrl, encryptionKeys }: KeySource) {
  if (encryptionKeys) return new Keyring(encryptionKeys, VARIABLE);
  if (databaseUrl) {
    throw new Error(
      `PostgreSQL needs an encryption key in ${VARIABLE}. Make one with: echo "k1:$(openssl rand -base64 ${KEY_BYTES})"`,
    );
  }
  const path = join(data, ENCRYPTION_KEY_FILE);
  if (!existsSync(path)) {
    // A new key must not take the place of a lost one.
    await checkMissingKeys(tx, undefined, path);
    const entry = `${randomBytes(4).toString('hex')}:${randomBytes(KEY_BYTES).toString('base64')}`;
    createPrivateFile(path, `${entry}\n`);
  }
  return new Keyring(readFileSync(path, 'utf8'), path);
}

/** Gives keys that can read everything in the store, or says which key is missing or wrong. */
export function loadKeyring(store: Store, source: KeySource): Promise<Keyring> {
  return store.transaction(async (tx) => {
    const keyring = await readKeyring(tx, source);
    const { writingId } = keyring;
    await checkMissingKeys(tx, keyring, keyring.source);
    await addFingerprint(tx, { id: writingId, fingerprint: keyring.fingerprint(writingId) ?? '' });
    for (const { id, fingerprint } of await listFingerprints(tx)) {
      if (fingerprint === keyring.fingerprint(id)) continue;
      throw new Error(
        `The encryption key ${id} in ${keyring.source} is wrong: this store knows another key by that ID.`,
      );
    }
    return keyring;
  });
}
