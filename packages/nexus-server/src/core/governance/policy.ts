import { appendAudit } from '../../store/audit.js';
import {
  type Environment,
  type EnvironmentName,
  listEnvironments,
  lockEnvironment,
  type Policy,
  writePolicy,
} from '../../store/environments.js';
import type { Store } from '../../store/store.js';
import type { Db } from '../../store/tables.js';
import { Refusal } from '../refusal.js';

export type NamedPolicy = EnvironmentName & Policy;

/** A mistyped name is an error: a rule set on a new, empty environment would protect nothing. */
export async function enterEnvironment(tx: Db, named: EnvironmentName): Promise<Environment> {
  const environment = await lockEnvironment(tx, named);
  if (environment) return environment;
  throw new Refusal(
    'NOT_FOUND',
    `tenant ${named.tenant} has no environment ${named.environment}; \`nexus keys create\` makes one`,
  );
}

/** Capture applies to later reports. Retention applies at once, to every body. */
export function setPolicy(
  store: Store,
  actor: string,
  named: EnvironmentName,
  changes: Partial<Policy>,
): Promise<NamedPolicy> {
  return store.transaction(async (tx) => {
    const { id, capture, retention_days } = await enterEnvironment(tx, named);
    const policy = {
      capture: changes.capture ?? capture,
      retention_days: changes.retention_days ?? retention_days,
    };
    await writePolicy(tx, id, policy);
    const detail = { ...policy, previous: { capture, retention_days } };
    await appendAudit(tx, id, { actor, action: 'policy.set', detail });
    return { tenant: named.tenant, environment: named.environment, ...policy };
  });
}

export async function listPolicies(store: Store): Promise<NamedPolicy[]> {
  const environments = await listEnvironments(store.db);
  return environments.map(({ tenant, name, capture, retention_days }) => ({
    tenant,
    environment: name,
    capture,
    retention_days,
  }));
}
