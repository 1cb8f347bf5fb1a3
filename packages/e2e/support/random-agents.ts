// Random agents on the real recorder and tap, and a ledger of what they truly did.

import type { Session } from '@rainlib/nexus-sdk';
import { captureFetch } from '@rainlib/nexus-sdk/capture';
import { InMemoryRecorder } from '@rainlib/nexus-sdk/testing/memory';

/** A message or a failed attempt as one line, or a tool call. */
export type Line = string | ToolLine;

export interface ToolLine {
  /** Its arguments, which no other call has. */
  job: number;
  outcomes: string[];
  work: Line[];
}

interface Agent {
  handle: Session;
  messages: object[];
  lines: Line[];
  depth: number;
}

const KINDS = ['returns', 'throws', 'unwatched', 'shortened', 'pauses', 'local', 'remote'] as const;
const MAX_DEPTH = 2;
/** Long enough that later requests refer to it, and do not store it again. */
const PADDING = ' and so on'.repeat(12);

/** Gives whole numbers below a limit, the same for the same seed. */
export function dice(seed: number): (below: number) => number {
  let state = seed;
  return (below) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor(((Math.imul(state ^ (state >>> 15), 2246822519) >>> 0) / 2 ** 32) * below);
  };
}

export class RandomAgents {
  readonly ledger: Line[] = [];
  readonly totals = { calls: 0, input: 0, output: 0 };
  /** The processes that serve the conversation, and those that only run sub-agents. */
  readonly servers = [new InMemoryRecorder()];
  readonly services = [new InMemoryRecorder(), new InMemoryRecorder()];
  readonly #roll: (below: number) => number;
  #count = 0;

  constructor(seed: number) {
    this.#roll = dice(seed);
  }

  async talk(): Promise<void> {
    const handle = (this.servers[0] as InMemoryRecorder).session('s');
    const agent = { handle, messages: [], lines: this.ledger, depth: 0 };
    for (let turns = 1 + this.#roll(4); turns > 0; turns--) {
      // A person answers in the model's place, or the application gives examples.
      while (this.#roll(4) === 0) {
        this.#say(agent, 'user', this.#text('question'));
        this.#say(agent, 'assistant', this.#text('promise'));
      }
      this.#say(agent, 'user', this.#roll(3) === 0 ? 'yes' : this.#text('question'));
      await this.#answer(agent);
    }
  }

  #text(kind: string): string {
    return `${kind} ${++this.#count}${this.#roll(2) ? PADDING : ''}`;
  }

  #say({ messages, lines }: Agent, role: string, content: string): void {
    messages.push({ role, content });
    lines.push(`${role}: ${content}`);
  }

  /** The conversation may go on in another process, which may be a new one. */
  #move(agent: Agent, mayBeOld = true): void {
    if (agent.depth > 0 || this.#roll(3) > 0) return;
    const at = mayBeOld ? this.#roll(this.servers.length + 1) : this.servers.length;
    this.servers[at] ??= new InMemoryRecorder();
    agent.handle = this.servers[at].session('s');
  }

  async #dawdle(): Promise<void> {
    for (let turns = this.#roll(4); turns > 0; turns--) await new Promise(setImmediate);
  }

  async #post({ handle, messages }: Agent, reply: object, status: number): Promise<void> {
    const fetch = () => this.#dawdle().then(() => Response.json(reply, { status }));
    const init = { method: 'POST', body: JSON.stringify({ model: 'm', messages }) };
    const tap = captureFetch(handle, { fetch });
    await (await tap('http://127.0.0.1/v1/chat/completions', init)).text();
    this.totals.calls += 1;
  }

  async #ask(agent: Agent, message: object): Promise<void> {
    this.#move(agent);
    if (this.#roll(5) === 0) {
      await this.#post(agent, { error: { message: 'slow down' } }, 429);
      const { operationId } = agent.handle;
      this.#move(agent);
      // Another process cannot know that its request is a retry.
      agent.lines.push(agent.handle.operationId === operationId ? 'retried' : 'failed');
    }
    const usage = { prompt_tokens: this.#roll(900), completion_tokens: this.#roll(90) };
    this.totals.input += usage.prompt_tokens;
    this.totals.output += usage.completion_tokens;
    await this.#post(agent, { choices: [{ message, finish_reason: 'stop' }], usage }, 200);
  }

  async #answer(agent: Agent): Promise<void> {
    for (let rounds = this.#roll(3); rounds > 0; rounds--) await this.#useTools(agent);
    const content = this.#text('answer');
    await this.#ask(agent, { role: 'assistant', content });
    agent.lines.push(`assistant: ${content}`);
    // Frameworks send a reply back in a shape of their own.
    const shapes = [content, [{ type: 'text', text: `${content}\n` }], `Bot: ${content}.`];
    const shape = shapes[this.#roll(content.includes(PADDING) ? 3 : 2)];
    agent.messages.push({ role: 'assistant', content: shape });
  }

  async #useTools(agent: Agent): Promise<void> {
    const hasOneId = this.#roll(2) === 0;
    const calls = Array.from({ length: 1 + this.#roll(3) }, (_, at) => ({
      id: `call_${hasOneId ? 0 : at}`,
      line: { job: ++this.#count, outcomes: [], work: [] } as ToolLine,
    }));
    const message = {
      role: 'assistant',
      content: null,
      tool_calls: calls.map(({ id, line: { job } }) => ({
        id,
        type: 'function',
        function: { name: 'work', arguments: JSON.stringify({ job }) },
      })),
    };
    await this.#ask(agent, message);
    agent.lines.push(...calls.map(({ line }) => line));
    const run = ({ id, line }: (typeof calls)[number]) => this.#run(agent, id, line);
    let results = await Promise.all(calls.map(run));
    while (results.includes(undefined)) {
      // A process that remembers an open call with this ID would take the tool for that call's.
      this.#move(agent, false);
      results = await Promise.all(calls.map((call, at) => results[at] ?? run(call)));
    }
    agent.messages.push(
      message,
      ...calls.map(({ id }, at) => ({ role: 'tool', tool_call_id: id, content: results[at] })),
    );
  }

  /** Gives what the model is sent, or nothing if the tool paused. */
  async #run(agent: Agent, callId: string, line: ToolLine): Promise<string | undefined> {
    const { job, outcomes, work } = line;
    const { handle, depth } = agent;
    const kind = KINDS[this.#roll(KINDS.length - (depth < MAX_DEPTH ? 0 : 2))];
    const result = `result of ${job}`;
    await this.#dawdle();
    if (kind === 'unwatched') {
      outcomes.push(`unknown: ${result}`);
      return result;
    }
    try {
      await handle.tool({ name: 'work', arguments: { job }, callId }, async () => {
        await this.#dawdle();
        if (kind === 'throws') throw new Error(result);
        if (kind === 'pauses') throw Object.assign(new Error(result), { name: 'GraphInterrupt' });
        if (kind === 'local' || kind === 'remote') {
          const own = handle.agent('helper', { parentCallId: callId });
          const service = this.services[this.#roll(2)] as InMemoryRecorder;
          const remote = service.sessionFromHeaders(own.headers()) as Session;
          const helper = { messages: [], lines: work, depth: depth + 1 };
          const running = { ...helper, handle: kind === 'local' ? own : remote };
          this.#say(running, 'user', this.#roll(2) ? 'go on' : this.#text('task'));
          await this.#answer(running);
        }
        return result;
      });
    } catch {
      outcomes.push(`${kind === 'pauses' ? 'paused' : 'failed'}: ${result}`);
      return kind === 'pauses' ? undefined : result;
    }
    outcomes.push(`completed: ${result}`);
    if (kind !== 'shortened') return result;
    outcomes.push(`sent: part of ${job}`);
    return `part of ${job}`;
  }
}
