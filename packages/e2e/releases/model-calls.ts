// The model calls in the samples: a chat whose second request refers to parts of its first.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { type RunTarget, runProgram, type SdkProgram } from '../support/sdk-program.js';
import type { Tenant } from '../support/server.js';

const opening = [
  { role: 'system', content: 'You answer questions about ferries. '.repeat(10) },
  { role: 'user', content: 'Når går <ferja> & ⛴?' },
];
const answer = { role: 'assistant', content: 'At 08:15.' };

const REQUESTS = [
  { model: 'pilot-1', messages: opening },
  { model: 'pilot-1', messages: [...opening, answer, { role: 'user', content: 'And the next?' }] },
];
const REPLY = {
  model: 'pilot-1',
  choices: [{ finish_reason: 'stop', message: answer }],
  usage: { prompt_tokens: 90, completion_tokens: 4 },
};

export const SAMPLE_CALLS = REQUESTS.map((request) => ({ request, reply: REPLY }));

/** Has a `calls` program record the chat. `args` are its session, its spool and its time to close. */
export async function recordCalls(
  program: SdkProgram,
  server: RunTarget,
  ...args: string[]
): Promise<void> {
  const provider = createServer((request, response) => {
    request.resume().on('end', () => response.end(JSON.stringify(REPLY)));
  }).listen(0, '127.0.0.1');
  await once(provider, 'listening');
  const url = `http://127.0.0.1:${(provider.address() as AddressInfo).port}/v1/chat/completions`;
  await runProgram(program, server, ...args, url, ...REQUESTS.map((each) => JSON.stringify(each)));
  provider.close();
}

/** A session's calls as today's command rebuilds them. */
export async function rebuiltCalls(
  server: Tenant,
  sessionId: string,
  env: NodeJS.ProcessEnv = {},
): Promise<object[]> {
  const { stdout } = await server.run(['show', sessionId, '--requests', '--json'], { env });
  const calls: typeof SAMPLE_CALLS = JSON.parse(stdout).calls;
  return calls.map(({ request, reply }) => ({ request, reply }));
}
