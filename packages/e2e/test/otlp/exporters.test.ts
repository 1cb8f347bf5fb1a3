import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { DiagLogLevel, diag, ROOT_CONTEXT, SpanStatusCode, trace } from '@opentelemetry/api';
import { OTLPLogExporter } from '@opentelemetry/exporter-logs-otlp-http';
import { OTLPTraceExporter as JsonExporter } from '@opentelemetry/exporter-trace-otlp-http';
import { OTLPTraceExporter as ProtobufExporter } from '@opentelemetry/exporter-trace-otlp-proto';
import { BatchLogRecordProcessor, LoggerProvider } from '@opentelemetry/sdk-logs';
import { BasicTracerProvider, BatchSpanProcessor } from '@opentelemetry/sdk-trace-base';
import { beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { asks, chat, says, tool, transcript } from '../../../otlp/test/telemetry.js';
import { PYTHON, ROOT } from '../../../release/src/repository.js';
import { startServer, type TestServer } from '../../support/server.js';

const ARGUMENTS = { copies: -2, fee: 0.5, rush: true, shelves: [9, 10] };
const EXPECTED = [
  'user: Is Æneid in? 📚',
  `tool.called reserve c1: ${JSON.stringify(ARGUMENTS)}`,
  'tool.failed reserve c1: The card has lapsed',
];

/** Logs and spans come in separate requests, and three of these is how long one waits for the other. */
const WAIT = ['--otlp-wait-ms', '1000'];

let server: TestServer;
beforeAll(async () => {
  server = await startServer({ args: WAIT });
  return server.stop;
});

const headers = () => ({ authorization: `Bearer ${server.key}` });

async function expectStored(session: string): Promise<void> {
  const url = `${server.url}/v1/metering/session-contents?session_id=${session}`;
  const read = async () =>
    transcript((await (await fetch(url, { headers: headers() })).json()).data);
  await expect.poll(read, { timeout: 30_000, interval: 100 }).toEqual(EXPECTED);
}

function nodeTracing(Exporter) {
  const exporter = new Exporter({
    url: `${server.url}/v1/traces`,
    headers: headers(),
    compression: 'gzip',
  });
  const provider = new BasicTracerProvider({ spanProcessors: [new BatchSpanProcessor(exporter)] });
  return { provider, tracer: provider.getTracer('desk') };
}

async function exportFromNode(Exporter, session: string): Promise<void> {
  const { provider, tracer } = nodeTracing(Exporter);
  const exporter = new OTLPLogExporter({ url: `${server.url}/v1/logs`, headers: headers() });
  const logs = new LoggerProvider({ processors: [new BatchLogRecordProcessor({ exporter })] });
  const turn = tracer.startSpan('turn', { attributes: { 'gen_ai.conversation.id': session } });
  const inTurn = trace.setSpan(ROOT_CONTEXT, turn);
  const call = tracer.startSpan(
    'chat',
    { attributes: { 'gen_ai.operation.name': 'chat' } },
    inTurn,
  );
  logs.getLogger('desk').emit({
    context: trace.setSpan(ROOT_CONTEXT, call),
    eventName: 'gen_ai.client.inference.operation.details',
    attributes: {
      'gen_ai.input.messages': [says('user', 'Is Æneid in? 📚')],
      'gen_ai.output.messages': [asks(['c1', 'reserve', ARGUMENTS])],
    },
  });
  call.end();
  const attributes = tool('reserve', 'c1');
  const run = tracer.startSpan('reserve', { attributes, startTime: Date.now() + 5 }, inTurn);
  run.setStatus({ code: SpanStatusCode.ERROR, message: 'The card has lapsed' }).end(Date.now() + 9);
  turn.end();
  await logs.shutdown();
  await provider.shutdown();
}

test("Node's JSON exporters", async () => {
  await exportFromNode(JsonExporter, 'json');
  await expectStored('json');
});

test("Node's protobuf exporter, with the server killed as soon as it has answered", async () => {
  await exportFromNode(ProtobufExporter, 'protobuf');
  await server.restart();
  await expectStored('protobuf');
});

test.each([
  ['JSON', JsonExporter],
  ['protobuf', ProtobufExporter],
])("Node's %s exporter reads a partial success", async (_, Exporter) => {
  const warn = vi.fn();
  diag.setLogger({ warn, error: warn }, DiagLogLevel.WARN);
  onTestFinished(() => diag.disable());
  const { provider, tracer } = nodeTracing(Exporter);
  const cutShort = chat(undefined, undefined, { 'gen_ai.input.messages': '[{"role":"us' });
  tracer.startSpan('chat', { attributes: cutShort }).end();
  tracer.startSpan('chat', { attributes: { 'nexus.customer': ' ' } }).end();
  await provider.shutdown();
  expect(warn.mock.calls.join()).toMatch(/"rejectedSpans":"?1.*was truncated.*nexus.customer/);
});

test("Python's exporters, given only variables", async () => {
  const env = {
    ...process.env,
    OTEL_EXPORTER_OTLP_ENDPOINT: server.url,
    OTEL_EXPORTER_OTLP_HEADERS: `Authorization=Bearer%20${server.key}`,
    OTEL_EXPORTER_OTLP_COMPRESSION: 'gzip',
  };
  const python = [join(ROOT, PYTHON, 'scripts/venv.js'), '--in', 'opentelemetry'];
  const script = join(ROOT, 'packages/e2e/fixtures/otlp/export_chat.py');
  await promisify(execFile)(process.execPath, [...python, script], { env });
  await expectStored('python');
}, 180_000);
