import { appendAudit } from '../../store/audit.js';
import type { EnvironmentName } from '../../store/environments.js';
import { type Governed, lockGoverned } from '../../store/governance.js';
import type { Db } from '../../store/tables.js';
import { enterEnvironment } from './policy.js';
import type { GovernedStore } from './steps.js';

/** Without a customer, the session ID under every customer, present and future. */
export interface SessionName extends EnvironmentName {
  session: string;
  customer?: string | undefined;
}

type Audit = (action: string, detail?: Record<string, unknown>) => Promise<void>;

/** Runs `work` in one transaction, with the session locked against ingest. */
export function govern<T>(
  store: GovernedStore,
  actor: string,
  named: SessionName,
  work: (tx: Db, governed: Governed, audit: Audit) => Promise<T>,
): Promise<T> {
  return store.transaction(async (tx) => {
    const { session, customer } = named;
    const { id: environment } = await enterEnvironment(tx, named);
    const governed = await lockGoverned(tx, { environment, customer }, session);
    return work(tx, governed, (action, more) => {
      const detail = { session_id: session, customer_account_id: customer, ...more };
      return appendAudit(tx, environment, { actor, action, detail });
    });
  });
}

export function countEvents({ parts }: Governed): number {
  return parts.reduce((count, part) => count + part.event_count, 0);
}
