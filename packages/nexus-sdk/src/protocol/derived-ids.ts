import { hashParts } from './batch-key.js';

// Work that runs twice must give the same IDs both times, in any language and any later release.

export function deriveTraceId(operationId: string, sessionId: string): string {
  return hashParts(['nexus:trace:v1', operationId, sessionId]).slice(0, 32);
}

export function deriveSpanId(operationId: string, sessionId: string, eventId: string): string {
  return hashParts(['nexus:span:v1', operationId, sessionId, eventId]).slice(0, 16);
}

/** Names who spooled rows are meant for, without storing the key. */
export function deriveDestination(baseUrl: string, apiKey: string): string {
  return hashParts(['nexus:destination:v1', baseUrl, apiKey]);
}
