import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import type { TestServer } from '../../../e2e/support/server.js';
import { requests, span } from '../../../otlp/test/telemetry.js';
import { figure, printTable } from '../figures.js';
import { call, engines } from './deployment.js';
import { type Export, SHAPES } from './otlp-shapes.js';

const WAIT_MS = 250;
/** By then a trace is due whatever it lacks. */
const LONGEST_WAIT_MS = 13 * WAIT_MS;
const POLL_MS = 100;

/** What the server's main thread has used. Every tenant's requests need that thread. */
function cpuMs(server: TestServer): number {
  return Number.parseInt(readFileSync(`/proc/${server.pid()}/schedstat`, 'utf8'), 10) / 1e6;
}

/** Resolves when all that was sent is stored, which is before a trace that starts after it. */
async function exportAndWait(server: TestServer, { path, body, type }: Export, trace: number) {
  const headers = { 'content-type': `application/${type}`, 'content-encoding': 'gzip' };
  const reply = await call(server, 'POST', path, body, headers);
  if (reply.includes('Rejected')) throw new Error(`a shape is over a limit: ${reply}`);
  await sleep(LONGEST_WAIT_MS);
  const last = span(1, { trace, time: [1e6, 1e6] });
  const request = JSON.stringify(requests([last])[0]?.body);
  await call(server, 'POST', '/v1/traces', request, { 'content-type': 'application/json' });
  const query = `/v1/metering/traces?trace_id=${last.traceId}`;
  while (JSON.parse(await call(server, 'GET', query)).data.length === 0) await sleep(POLL_MS);
}

/** The most CPU that the server spent during one request of another tenant, which reads and writes. */
async function longestHoldUp(server: TestServer, exports: Export[]): Promise<number> {
  const other = { ...server, key: await server.createKey({ tenant: 'other' }) };
  const probes = [
    () => call(other, 'GET', '/v1/metering/sessions'),
    () => call(other, 'PUT', '/v1/metering/operations/op', '{}'),
  ];
  let [longest, isDone] = [0, false];
  const probing = async () => {
    for (let n = 0; !isDone; n++) {
      const before = cpuMs(server);
      await probes[n % probes.length]?.();
      longest = Math.max(longest, cpuMs(server) - before);
      await sleep(5);
    }
  };
  const exporting = async () => {
    for (const [n, each] of exports.entries()) await exportAndWait(server, each, 1e6 + n);
    isDone = true;
  };
  for (const probe of probes) await probe();
  await Promise.all([probing(), exporting()]);
  if (server.logs().includes('"level":50')) throw new Error(server.logs());
  return longest;
}

export async function checkOtlpHoldUp(): Promise<void> {
  if (process.platform !== 'linux')
    return console.log('\nThe OTLP hold-up is measured on Linux only.');
  const head = ['Request'];
  const rows = Object.keys(SHAPES).map((name) => [name]);
  for await (const engine of engines()) {
    head.push(engine.name);
    for (const [at, shape] of Object.values(SHAPES).entries()) {
      const exports = shape().map((each) => ({ ...each, body: gzipSync(each.body) }));
      const flags = ['--otlp-wait-ms', String(WAIT_MS)];
      rows[at]?.push(figure(await engine.withServer((s) => longestHoldUp(s, exports), flags)));
    }
  }
  printTable('OTLP: the longest hold-up of another tenant, in ms of CPU', head, rows);
}
