import { type EvidenceBatchResult, validateEvidenceAck } from '../protocol/ack.js';
import { evidenceBatchKey } from '../protocol/batch-key.js';
import { checkOperationId, customerText } from '../protocol/identifiers.js';
import { utf8Encoder } from '../protocol/utf8.js';
import type { Call } from '../transport/exchange.js';
import { escapeComponent, type Query, withQuery } from '../transport/target.js';
import type { CallOptions } from './types.js';

/** The parts of a call that every route of the API has. */
export function route(
  method: string,
  path: string,
  { customerAccountId, signal }: CallOptions,
  query?: Query,
): Omit<Call<never>, 'parse'> {
  const target = withQuery(`/v1/metering${path}`, {
    ...query,
    customer_account_id: customerText(customerAccountId),
  });
  return { method, target, signal };
}

export function operationPath(operationId: string): string {
  checkOperationId(operationId);
  return `/operations/${escapeComponent('operationId', operationId)}`;
}

export function jsonBody(value: unknown): Uint8Array<ArrayBuffer> {
  return utf8Encoder().encode(JSON.stringify(value));
}

export async function batchCall(
  operationId: string,
  eventKeys: readonly string[],
  body: Uint8Array<ArrayBuffer>,
  options: CallOptions,
): Promise<Call<EvidenceBatchResult>> {
  return {
    ...route('POST', `${operationPath(operationId)}/evidence:batchReport`, options),
    headers: { 'idempotency-key': await evidenceBatchKey(operationId, eventKeys) },
    body,
    isReport: true,
    parse: (text) => validateEvidenceAck(eventKeys, text),
  };
}
