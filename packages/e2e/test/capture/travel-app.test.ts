// An application of real shape, in fixtures/travel-app, against a provider that keeps a ledger.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { NexusClient } from '@rainlib/nexus-sdk';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { PYTHON, ROOT } from '../../../release/src/repository.js';
import { chunk, json, sse, startLastingProvider } from '../../support/capture.js';
import { newTenant } from '../../support/cli.js';
import { currentNode } from '../../support/programs.js';

const APP = join(ROOT, 'packages/e2e/fixtures/travel-app');
const CHATS = ['ann', 'bo'];
const ANSWERS = CHATS.map(() => 'Sail at 09:10. 40 kr.');
const node = currentNode('the travel application');

async function startModels() {
  const ledger = { calls: 0, failures: 0, input: 0, output: 0 };
  const refused = new Set();
  function bill(request: string): [number, number] {
    const output = ++ledger.calls;
    ledger.input += request.length;
    ledger.output += output;
    return [request.length, output];
  }

  function gemini(request: string) {
    const [promptTokenCount, candidatesTokenCount] = bill(request);
    const usageMetadata = { promptTokenCount, candidatesTokenCount };
    const said = (parts, finishReason?) => ({
      candidates: [{ content: { role: 'model', parts }, finishReason }],
      usageMetadata,
    });
    if (request.includes('Shorten')) {
      return sse([said([{ text: '40 ' }]), said([{ text: 'kr.' }], 'STOP')]);
    }
    if (request.includes('functionResponse')) return json(said([{ text: 'It is 40.' }], 'STOP'));
    const calls = ['suite', 'deck'].map((cabin) => ({
      functionCall: { name: 'price', args: { cabin } },
    }));
    return json(said(calls, 'STOP'));
  }

  function openai(request: string) {
    const [input, output] = bill(request);
    const usage = { prompt_tokens: input, completion_tokens: output };
    const { messages } = JSON.parse(request);
    const calls = [
      ['departures', { port: 'Oslo' }],
      ['departures', { port: 'Bergen' }],
      ['fares', { question: messages[0].content }],
    ].map(([name, args], index) => ({
      index,
      id: `c${index}`,
      type: 'function',
      function: { name, arguments: JSON.stringify(args) },
    }));
    const fare = messages.find((message) => message.tool_call_id === 'c2')?.content;
    const frames = fare
      ? [chunk({ content: 'Sail at 09:10. ' }), chunk({ content: fare }, 'stop')]
      : [chunk({ role: 'assistant', tool_calls: calls }, 'tool_calls')];
    return sse([...frames, { ...chunk({}), choices: [], usage }, '[DONE]']);
  }

  const { url, stop } = await startLastingProvider((response, request) => {
    const api = request.includes('"contents"') ? gemini : openai;
    if (refused.has(api)) return api(request)(response);
    refused.add(api);
    ledger.failures++;
    json({ error: { code: 503, message: 'Busy.' } }, 503)(response);
  });
  onTestFinished(stop);
  return { url, ledger };
}

/** A service prints its address, and ends when its input does. */
async function startService(program: string, args: string[], variables: object) {
  const child = spawn(program, args, { env: { PATH: process.env.PATH, ...variables } });
  const service = { url: '', log: '' };
  child.stderr.on('data', (text) => {
    service.log += text;
  });
  const closed = once(child, 'close');
  onTestFinished(async () => {
    child.stdin.end();
    await closed;
  });
  [service.url] = await Promise.race([once(createInterface(child.stdout), 'line'), closed]);
  expect(service.url, service.log).toMatch(/^http/);
  return service;
}

async function runApp(nexus = {}) {
  const models = await startModels();
  const state = mkdtempSync(join(tmpdir(), 'nexus-state-'));
  onTestFinished(() => rmSync(state, { recursive: true }));
  const shared = { ...nexus, XDG_STATE_HOME: state, HOME: process.env.HOME };
  const python = [join(ROOT, PYTHON, 'scripts/venv.js'), '--in', 'frameworks'];
  const fares = await startService(process.execPath, [...python, join(APP, 'fares.py')], {
    ...shared,
    PYTHON: process.env.PYTHON,
    MODELS_URL: models.url,
    GEMINI_API_KEY: 'k',
  });
  const desk = await startService(node, [join(APP, 'desk.mjs')], {
    ...shared,
    OPENAI_BASE_URL: models.url,
    OPENAI_API_KEY: 'k',
    FARES_URL: fares.url,
  });
  async function chat(chatId: string) {
    const body = JSON.stringify({ chatId, prompt: `A ferry for ${chatId}?` });
    return (await fetch(desk.url, { method: 'POST', body })).text();
  }
  const answers = await Promise.all(CHATS.map(chat));
  const ourLines = () => [desk, fares].map(({ log }) => log.match(/^nexus.*/gim) ?? []);
  return { answers, ledger: models.ledger, ourLines };
}

test.each(['desk.mjs', 'fares.py'])('Nexus takes at most six lines of %s', (file) => {
  const lines = readFileSync(join(APP, file), 'utf8').split('\n').slice(2);
  const ours = lines.filter((line) => /nexus|recorder|capture|session/i.test(line));
  expect(ours).toEqual(lines.filter((line) => line.endsWith(' +')));
  expect(ours.length).toBeLessThanOrEqual(6);
});

describe.runIf(node)('the travel application', { timeout: 180_000 }, () => {
  test('is recorded whole, with the failures and tokens of the ledger', async () => {
    const server = await newTenant();
    const { answers, ledger, ourLines } = await runApp({
      NEXUS_BASE_URL: server.url,
      NEXUS_API_KEY: server.key,
    });
    expect(answers).toEqual(ANSWERS);
    expect(ledger).toMatchObject({ calls: 10, failures: 2 });

    const client = new NexusClient({ baseUrl: server.url, apiKey: server.key });
    async function eventsOf(chat: string) {
      const events = [];
      for await (const span of client.iterateSessionEvents(chat)) {
        const { 'nexus.ai': ai, 'nexus.replay': replay } = JSON.parse(span.attributesJson);
        events.push({ ...ai, type: replay.type, span: span.spanId });
      }
      return events;
    }
    const sessions = await vi.waitFor(async () => {
      const read = await Promise.all(CHATS.map(eventsOf));
      const ended = read.flat().filter(({ type }) => type === 'model.completed');
      expect(ended).toHaveLength(ledger.calls);
      return read;
    }, 30_000);
    const all = sessions.flat();
    const sum = (field) => all.reduce((total, event) => total + (event[field] ?? 0), 0);
    expect([sum('input_tokens'), sum('output_tokens')]).toEqual([ledger.input, ledger.output]);
    expect(all.filter(({ type }) => type === 'model.failed')).toHaveLength(ledger.failures);

    for (const events of sessions) {
      const calls = events.filter(({ type }) => type === 'tool.called');
      const outcomes = calls.map(({ span, tool }) => {
        const ends = events.filter((event) => event.answers === span && 'duration_ms' in event);
        return `${tool} ${ends.map(({ type }) => type)}`;
      });
      expect(outcomes).toEqual([
        'departures tool.failed',
        'departures tool.completed',
        'fares tool.completed',
        'price tool.failed',
        'price tool.completed',
      ]);
      const nested = events.filter(({ model }) => model?.startsWith('gemini'));
      expect(new Set(nested.map(({ agent, parent }) => `${agent} ${parent}`))).toEqual(
        new Set([`fares ${calls[2].span}`]),
      );
    }
    const { stdout } = await server.run(['show', 'ann']);
    expect(stdout).toMatch(/A ferry for ann.*no ferry leaves from Oslo.*suite.*Sail at 09:10/s);
    expect(stdout).not.toContain('for bo');
    expect(ourLines()).toEqual([[], []]);
  });

  test('with no variables, gives the same answers and one line in each log', async () => {
    const { answers, ourLines } = await runApp();
    expect(answers).toEqual(ANSWERS);
    const line = expect.stringContaining('set NEXUS_BASE_URL and NEXUS_API_KEY');
    expect(ourLines()).toEqual([[line], [line]]);
  });
});
