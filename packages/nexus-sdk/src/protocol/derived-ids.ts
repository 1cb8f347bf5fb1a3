import { hashParts } from './batch-key.js';

// Work that runs twice must give the same IDs both times, in any language and any later release.

export async function deriveTraceId(operationId: string, sessionId: string): Promise<string> {
  return (await hashParts(['nexus:trace:v1', operationId, sessionId])).slice(0, 32);
}

export async function deriveSpanId(
  operationId: string,
  sessionId: string,
  eventId: string,
): Promise<string> {
  return (await hashParts(['nexus:span:v1', operationId, sessionId, eventId])).slice(0, 16);
}

/** Names who spooled rows are meant for, without storing the key. */
export function deriveDestination(baseUrl: string, apiKey: string): Promise<string> {
  return hashParts(['nexus:destination:v1', baseUrl, apiKey]);
}
