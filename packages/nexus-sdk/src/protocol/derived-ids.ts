import { frameParts, hashParts } from './batch-key.js';
import { sha256 } from './sha256.js';

// Work that runs twice must give the same IDs both times, in any language and any later release.

export function deriveTraceId(operationId: string, sessionId: string): string {
  return sha256(frameParts(['nexus:trace:v1', operationId, sessionId])).slice(0, 32);
}

export function deriveSpanId(operationId: string, sessionId: string, eventId: string): string {
  return sha256(frameParts(['nexus:span:v1', operationId, sessionId, eventId])).slice(0, 16);
}

/** Names who spooled rows are meant for, without storing the key. */
export function deriveDestination(baseUrl: string, apiKey: string): Promise<string> {
  return hashParts(['nexus:destination:v1', baseUrl, apiKey]);
}
