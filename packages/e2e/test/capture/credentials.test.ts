// A marker in every credential field and header, through every way into capture.

import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { createOpenAI } from '@ai-sdk/openai';
import Anthropic from '@anthropic-ai/sdk';
import { ChatOpenAI } from '@langchain/openai';
import { memorySpool, Recorder } from '@rainlib/nexus-sdk';
import * as capture from '@rainlib/nexus-sdk/capture';
import { InMemoryRecorder, InMemorySender } from '@rainlib/nexus-sdk/testing/memory';
import { generateText, streamText, wrapLanguageModel } from 'ai';
import OpenAI from 'openai';
import { expect, test } from 'vitest';
import {
  json,
  messageOf,
  outputText,
  responseOf,
  sse,
  startProvider,
} from '../../support/capture.js';

const apiKey = 'planted-api-key';
const headers = { 'helicone-auth': 'Bearer planted-gateway-header' };
const policy = {
  type: 'allowlist',
  allowed_domains: ['a.test'],
  domain_secrets: [{ domain: 'a.test', name: 'KEY', value: 'planted-domain-secret' }],
};
const mcp = {
  type: 'mcp',
  server_label: 'shop',
  server_url: 'https://user:planted-url-password@a.test/mcp?key=planted-url-query',
  authorization: 'planted-mcp-token',
  headers: { 'x-shop': 'planted-mcp-header' },
};
const tools = [
  mcp,
  { type: 'shell', environment: { type: 'container_auto', network_policy: policy } },
];
const update = { type: 'configuration_update', tools: { add: [{ definition: mcp }] } };
const question = { role: 'user', content: 'Visible question' };

const respond = (client) =>
  client.responses.create({
    model: 'm',
    tools,
    input: [update, question],
    api_key: 'planted-in-body',
  });
const message = (client) =>
  client.beta.messages.create({
    model: 'm',
    max_tokens: 9,
    messages: [question],
    mcp_servers: [
      { type: 'url', name: 's', url: mcp.server_url, authorization_token: 'planted-server' },
    ],
  });
const settings = (baseURL) => ({ baseURL, apiKey, defaultHeaders: headers, maxRetries: 0 });
function aiSdk(baseURL, session) {
  const openai = createOpenAI({ baseURL, apiKey });
  const { server_label: serverLabel, server_url: serverUrl, authorization } = mcp;
  return {
    model: wrapLanguageModel({ model: openai('m'), middleware: capture.vercelMiddleware(session) }),
    tools: {
      shop: openai.tools.mcp({ serverLabel, serverUrl, authorization, headers: mcp.headers }),
    },
    providerOptions: { gateway: { byok: { openai: [{ apiKey: 'planted-byok' }] } } },
    prompt: question.content,
    headers,
    maxRetries: 0,
  };
}

const WAYS = {
  'the tap, on OpenAI': (url, session) =>
    respond(new OpenAI({ ...settings(url), fetch: capture.captureFetch(session) })),
  'the tap, on Anthropic': (url, session) =>
    message(new Anthropic({ ...settings(url), fetch: capture.captureFetch(session) })),
  wrapOpenAI: (url, session) => respond(capture.wrapOpenAI(new OpenAI(settings(url)), session)),
  wrapAnthropic: (url, session) =>
    message(capture.wrapAnthropic(new Anthropic(settings(url)), session)),
  vercelMiddleware: (url, session) => generateText(aiSdk(url, session)),
  'vercelMiddleware, streaming': (url, session) =>
    streamText({ ...aiSdk(url, session), onError() {} }).text,
  langChainHandler: (url, session) =>
    new ChatOpenAI({ model: 'm', apiKey, maxRetries: 0, configuration: settings(url) }).invoke(
      [question],
      {
        tools,
        callbacks: [capture.langChainHandler(session)],
      },
    ),
};

/** A provider that repeats all that it was sent, in the way of the scene. */
const SCENES = {
  'a reply that echoes the tools': (request, path) =>
    json(
      path.includes('/messages')
        ? messageOf({ type: 'text', text: 'Ok' })
        : { ...responseOf(outputText('Ok')), created_at: 1, tools: request.tools },
    ),
  'a 401 that quotes everything': (request, _, sent) =>
    json({ error: { message: quote([request, sent]) } }, 401),
  'a 400 that quotes the request': (request) => json({ error: { message: quote(request) } }, 400),
  'an error in a stream': (request) =>
    sse([
      {
        type: 'error',
        sequence_number: 0,
        code: 'c',
        message: quote(request),
        error: { type: 'e', code: 'c', message: quote(request) },
      },
    ]),
};

function quote(value: unknown): string {
  return `Refused: ${JSON.stringify(value)
    .match(/(user:)?planted-[\w-]+/g)
    .join(', ')}`;
}

test.each(Object.keys(WAYS).flatMap((way) => Object.keys(SCENES).map((scene) => [way, scene])))(
  'through %s, %s leaves no credential in the spool',
  async (way, scene) => {
    let spooled = '';
    const spool = memorySpool();
    const append = spool.append.bind(spool);
    spool.append = (destination, rows) => {
      spooled += rows.map(({ item }) => Buffer.from(item)).join();
      return append(destination, rows);
    };
    const recorder = new Recorder({ client: new InMemorySender(), spool, contentCapture: 'FULL' });
    const url = await startProvider((response, body) => {
      const { url: path, headers: sent } = response.req;
      SCENES[scene](JSON.parse(body), path, sent)(response);
    });
    await WAYS[way](url, recorder.session('s')).then(undefined, () => {});
    await recorder.close();
    expect(spooled).toMatch(/Visible question.*\[masked\].*"name":"model\.(completed|failed)"/s);
    expect(spooled.match(/planted-[\w-]+/g)).toBeNull();
  },
);

/** Fields whose names only look like a credential's. */
const HARMLESS = {
  author: 'who wrote a message',
  env: "a command's variables, which the model chose",
  hold_key: 'a keyboard action',
  key: "a keyboard's, or a filter's",
  keys: "a keyboard's",
  prompt_cache_key: 'names a cache',
  routing_key: 'names a cache',
  token: "a piece of text, or a handle on a turn that works only with the account's key",
  fallback_credit_token: "works only with the account's key",
  domain_secrets: 'a list, whose values are masked',
};

test("every field of the providers' types that is named like a credential is masked or known", async () => {
  const require = createRequire(import.meta.url);
  const folders = [
    ...['responses', 'beta/responses', 'chat/completions'].map((name) => ['openai-7', name]),
    ...['messages', 'beta/messages'].map((name) => ['@anthropic-ai/sdk', name]),
  ].map(([client, name]) => join(dirname(require.resolve(client)), 'resources', name));
  const types = folders.flatMap((folder) =>
    readdirSync(folder)
      .filter((name) => /^(responses|completions|messages)\.d\.ts$/.test(name))
      .map((name) => readFileSync(join(folder, name), 'utf8')),
  );
  const like =
    /^\s+(\w*(?:auth|secret|password|credential|header|cookie)\w*|\w*(?:keys?|token)|env)\??:/gim;
  const names = new Set([...types.join().matchAll(like)].map(([, name]) => name));
  expect(names).toContain('authorization_token');

  const recorder = new InMemoryRecorder();
  const tool = Object.fromEntries([...names].map((name) => [name, 'clear']));
  const body = JSON.stringify({ messages: [], tools: [tool] });
  const tap = capture.captureFetch(recorder.session('s'), { fetch: async () => Response.json({}) });
  await tap('/chat/completions', { method: 'POST', body });
  const [stored] = (await recorder.events())[0].payload.body.tools;
  expect([...names].filter((name) => stored[name] === 'clear' && !(name in HARMLESS))).toEqual([]);
});
