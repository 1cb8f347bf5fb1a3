import { randomBytes } from 'node:crypto';
import { findKeyById, insertKey, listKeyRows, markRevoked } from '../../store/api-keys.js';
import { appendAudit } from '../../store/audit.js';
import {
  type EnvironmentName,
  ensureEnvironment,
  listEnvironments,
} from '../../store/environments.js';
import { type Store, settleSetting } from '../../store/store.js';
import type { Db } from '../../store/tables.js';
import { Refusal } from '../refusal.js';
import { DEFAULT_PERMISSIONS, hashKey, type Permission } from './caller.js';

export interface KeyRequest extends EnvironmentName {
  permissions?: readonly Permission[];
  customer?: string;
  reporter?: string;
}

export interface IssuedKey {
  id: string;
  /** Shown once. The store keeps its hash. */
  key: string;
}

const FIRST_ENVIRONMENT: EnvironmentName = { tenant: 'default', environment: 'default' };

async function issue(tx: Db, actor: string, request: KeyRequest): Promise<IssuedKey> {
  const { permissions = DEFAULT_PERMISSIONS, customer = '', reporter = 'default' } = request;
  const { id: environment } = await ensureEnvironment(tx, request);
  const id = `key_${randomBytes(8).toString('hex')}`;
  const key = `nxs_${randomBytes(32).toString('hex')}`;
  await insertKey(tx, {
    id,
    hash: hashKey(key),
    environment,
    reporter,
    permissions: permissions.join(','),
    customer,
    created_at: Date.now(),
    revoked_at: null,
  });
  const detail = { key_id: id, permissions, customer_account_id: customer, reporter };
  await appendAudit(tx, environment, { actor, action: 'key.create', detail });
  return { id, key };
}

/** Makes the tenant and the environment too, if they are new. */
export function createKey(store: Store, actor: string, request: KeyRequest): Promise<IssuedKey> {
  return store.transaction((tx) => issue(tx, actor, request));
}

/**
 * Gives an empty store its first key. Of servers that start together, one gets it. No key is made
 * if `keep` throws, because nobody would know it.
 */
export function createFirstKey(
  store: Store,
  keep?: (issued: IssuedKey) => void,
): Promise<IssuedKey | undefined> {
  return store.transaction(async (tx) => {
    // Writing the row locks it.
    await settleSetting(tx, 'first_start', new Date().toISOString());
    if ((await listEnvironments(tx)).length > 0) return undefined;
    const issued = await issue(tx, 'server', FIRST_ENVIRONMENT);
    keep?.(issued);
    return issued;
  });
}

export function revokeKey(store: Store, actor: string, id: string): Promise<void> {
  return store.transaction(async (tx) => {
    const key = await findKeyById(tx, id);
    if (!key) throw new Refusal('NOT_FOUND', 'no key has that ID; `nexus keys list` shows them');
    if (!(await markRevoked(tx, id, Date.now()))) return;
    await appendAudit(tx, key.environment, { actor, action: 'key.revoke', detail: { key_id: id } });
  });
}

export async function listKeys(store: Store) {
  return (await listKeyRows(store.db)).map((row) => ({
    id: row.id,
    tenant: row.tenant,
    environment: row.environment_name,
    permissions: row.permissions.split(','),
    customer_account_id: row.customer,
    reporter: row.reporter,
    created_at: new Date(row.created_at).toISOString(),
    revoked_at: row.revoked_at === null ? null : new Date(row.revoked_at).toISOString(),
  }));
}
