import { NexusClient, type Span } from '@rainlib/nexus-sdk';
import { expect, test } from 'vitest';
import { newTenant } from '../../support/cli.js';

test('each list and filter of the client reaches the server', async () => {
  const server = await newTenant();
  const client = new NexusClient({ baseUrl: server.url, apiKey: server.key, gzip: true });
  const fields = {
    operationKey: 'refund',
    operationType: 'task',
    entryPoint: 'api',
    status: 'RUNNING',
  };
  const operation = await client.putOperation('op', { ...fields, delegates: ['worker'] });
  expect(operation).toMatchObject({ ...fields, operationId: 'op', delegates: ['worker'] });
  const span: Span = {
    trace_id: 'd'.repeat(32),
    span_id: 'e'.repeat(16),
    span_key: 'step',
    name: 'lookup',
    kind: 'CUSTOM',
    status: 'RUNNING',
    sequence_no: 1,
    started_at: '2026-03-01T08:00:00Z',
    attributes_json: '{}',
    content_capture: 'DISABLED',
  };
  const { span: stored } = await client.reportSpan('op', span);
  expect((await client.listTraceSpans(span.trace_id)).data).toEqual([stored]);

  const operationFilters = { operationId: 'op', status: 'RUNNING', operationKey: 'refund' };
  expect((await client.listOperations(operationFilters)).data).toMatchObject([fields]);
  for (const name of Object.keys(operationFilters)) {
    expect((await client.listOperations({ [name]: 'FAILED' })).data, name).toEqual([]);
  }
  const traceFilters = {
    operationId: 'op',
    status: 'RUNNING',
    operationStatus: ['SUCCEEDED', 'RUNNING'],
    entryPoint: 'api',
    operationType: 'task',
    q: 'look',
  };
  expect((await client.listTraces(traceFilters)).data).toMatchObject([
    { name: 'lookup', spanCount: 1 },
  ]);
  for (const name of Object.keys(traceFilters)) {
    expect((await client.listTraces({ [name]: 'FAILED' })).data, name).toEqual([]);
  }
});
