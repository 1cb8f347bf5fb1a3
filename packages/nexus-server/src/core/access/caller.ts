import { hash } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { findKeyByHash, type KeyRow } from '../../store/api-keys.js';
import type { Db, Scope } from '../../store/tables.js';
import { invalid, Refusal } from '../refusal.js';

/** What a key has when it is made without a list. */
export const DEFAULT_PERMISSIONS = [
  'metering.report',
  'metering.view',
  'trace.content.view',
] as const;

/** Erasure cannot be undone, so no key can do it unless that was asked for. */
export const PERMISSIONS = [...DEFAULT_PERMISSIONS, 'governance.erase'] as const;

export type Permission = (typeof PERMISSIONS)[number];

/**
 * Reads a key once for all the requests that arrive together. Nothing is cached: the read begins
 * after the last of them has arrived, so a revocation holds at once on every server.
 */
export class KeyFinder {
  readonly #notBegun = new Map<string, Promise<KeyRow | undefined>>();

  constructor(private readonly db: Db) {}

  find(hash: string): Promise<KeyRow | undefined> {
    const read =
      this.#notBegun.get(hash) ??
      nextTurn().then(() => {
        this.#notBegun.delete(hash);
        return findKeyByHash(this.db, hash);
      });
    this.#notBegun.set(hash, read);
    return read;
  }
}

/** The key that a request came with. */
export type Caller = KeyRow;

/** A key is 256 random bits, so a fast hash is as good as a slow one. */
export function hashKey(key: string): string {
  return hash('sha256', key);
}

export function can(caller: Caller, permission: Permission): boolean {
  return caller.permissions.split(',').includes(permission);
}

export async function authorize(
  { keys }: { keys: KeyFinder },
  header: (name: string) => string | null | undefined,
  permission: Permission,
): Promise<Caller> {
  const key = /^Bearer +(\S+)$/i.exec(header('authorization') ?? '')?.[1];
  if (!key) throw new Refusal('UNAUTHENTICATED', 'the Authorization header must be "Bearer <key>"');
  const caller = await keys.find(hashKey(key));
  if (!caller || caller.revoked_at !== null) {
    throw new Refusal('UNAUTHENTICATED', 'the key is unknown or revoked');
  }
  const environment = header('x-nexus-environment');
  if (environment && environment !== caller.environment_name) {
    throw new Refusal('PERMISSION_DENIED', "X-Nexus-Environment must name the key's environment");
  }
  if (!can(caller, permission)) {
    throw new Refusal('PERMISSION_DENIED', `the key lacks the permission ${permission}`);
  }
  return caller;
}

/** The key's own customer, or else the one that the request names. */
export function scopeOf(caller: Caller, namedCustomer: string | undefined): Scope {
  if (caller.customer && namedCustomer && namedCustomer !== caller.customer) {
    throw new Refusal('PERMISSION_DENIED', "customer_account_id must be the key's own customer");
  }
  return {
    environment: caller.environment,
    customer: caller.customer || namedCustomer || undefined,
  };
}

/** A read may also ask for the rows that have no customer. */
export function readingScope(
  caller: Caller,
  choice: { customer_account_id?: string; without_customer?: boolean },
): Scope {
  const scope = scopeOf(caller, choice.customer_account_id);
  if (!choice.without_customer) return scope;
  if (choice.customer_account_id)
    throw invalid('give either customer_account_id or without_customer');
  if (caller.customer) {
    throw new Refusal(
      'PERMISSION_DENIED',
      'without_customer needs a key that is bound to no customer',
    );
  }
  return { ...scope, customer: '' };
}

/** The customer that a request names in its query, its body or both. */
export function namedOnce(inQuery: string | undefined, inBody: string | undefined) {
  if (inQuery === undefined || inBody === undefined || inQuery === inBody) return inQuery ?? inBody;
  throw invalid('customer_account_id must be the same in the query and in the body');
}
