// The program of sections/tap-scale.ts.

import { randomBytes } from 'node:crypto';
import { memorySpool, NexusClient, Recorder, type Session, withSession } from '@rainlib/nexus-sdk';
import { captureFetch } from '@rainlib/nexus-sdk/capture';

/** The first calls fill what a conversation remembers, and warm up. */
const UNTIMED_CALLS = 20;
const TIMED_CALLS = 20;
const AGENTS_PER_FLUSH = 100;

const [mode, baseUrl, size, laterTurns] = process.argv.slice(2);
const client = new NexusClient({ baseUrl, apiKey: 'bench' });
const recorder = new Recorder({ client, spool: memorySpool(), contentCapture: 'FULL' });
const toolCall = { id: 'c', type: 'function', function: { name: 'look', arguments: '{}' } };
const asksForTool = { role: 'assistant', tool_calls: [toolCall] };
const tap = captureFetch(undefined, {
  fetch: async () => Response.json({ choices: [{ message: asksForTool }] }),
});

function history(count: number, bytes: number): object[] {
  return Array.from({ length: count }, (_, at) => ({
    role: at % 2 ? 'user' : 'assistant',
    content: randomBytes(bytes / 2).toString('hex'),
  }));
}

async function ask(session: Session, body: string): Promise<void> {
  const url = `${baseUrl}/chat/completions`;
  await (await withSession(session, () => tap(url, { method: 'POST', body }))).text();
}

async function lists(count: number): Promise<number> {
  let cpuMs = 0;
  for (let call = 0; call < UNTIMED_CALLS + TIMED_CALLS; call++) {
    const body = JSON.stringify({ messages: history(count, 60) });
    const before = process.cpuUsage();
    await ask(recorder.session('lists'), body);
    const { user, system } = process.cpuUsage(before);
    if (call >= UNTIMED_CALLS) cpuMs += (user + system) / 1000;
    await recorder.flush();
  }
  return cpuMs / TIMED_CALLS;
}

async function fleet(agents: number): Promise<number> {
  const shared = history(199, 1000);
  const later: object[] = [];
  async function takeTurn(): Promise<number> {
    for (let agent = 0; agent < agents; agent++) {
      const session = recorder.session(agent);
      const messages = [...shared, { role: 'user', content: `I am ${agent}.` }, ...later];
      await ask(session, JSON.stringify({ messages }));
      session.tool({ name: 'look', callId: 'c' }, () => 'seen');
      if (agent % AGENTS_PER_FLUSH === 0) await recorder.flush();
    }
    later.push(asksForTool, { role: 'tool', tool_call_id: 'c', content: 'seen' });
    return (await recorder.flush()).accepted;
  }
  const first = await takeTurn();
  await fetch(`${baseUrl}/bytes`);
  let all = first;
  for (let turn = 0; turn < Number(laterTurns); turn++) all = await takeTurn();
  return all - first;
}

console.log(await (mode === 'lists' ? lists : fleet)(Number(size)));
