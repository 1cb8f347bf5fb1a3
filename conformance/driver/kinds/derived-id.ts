import { NexusClient } from '@rainlib/nexus-sdk';
import { deriveSpanId, deriveTraceId } from '@rainlib/nexus-sdk/internal';
import type { Input } from '../../format/kinds.js';

export async function runDerivedId({
  name,
  operation_id = '',
  session_id = '',
  event_id = '',
  ...client
}: Input<'derived_id'>): Promise<unknown> {
  if (name === 'trace_id') return { value: await deriveTraceId(operation_id, session_id) };
  if (name === 'span_id') return { value: await deriveSpanId(operation_id, session_id, event_id) };
  const settings = { baseUrl: client.base_url, apiKey: client.api_key };
  return { value: await new NexusClient(settings).destination() };
}
