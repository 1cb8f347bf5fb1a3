// A small agent loop over plain `fetch`. A provider's client takes the same tap as its `fetch`.

import { type Session, withSession } from '@rainlib/nexus-sdk';
import { captureFetch } from '@rainlib/nexus-sdk/capture';

export interface Tool {
  description: string;
  /** Each parameter's name and JSON type. */
  parameters: Record<string, string>;
  run(args: Record<string, unknown>, callId: string): Promise<unknown>;
}

export interface Agent {
  url: string;
  model: string;
  system: string;
  tools: Record<string, Tool>;
}

interface ToolCall {
  id: string;
  function: { name: string; arguments: string };
}

export interface Message {
  role: string;
  content: string | null;
  tool_calls?: ToolCall[];
  tool_call_id?: string;
}

const tappedFetch = captureFetch();

function definition([name, { description, parameters }]: [string, Tool]): object {
  const properties = Object.fromEntries(
    Object.entries(parameters).map(([key, type]) => [key, { type }]),
  );
  return {
    type: 'function',
    function: { name, description, parameters: { type: 'object', properties } },
  };
}

async function callModel(agent: Agent, history: Message[]): Promise<Message> {
  const body = JSON.stringify({
    model: agent.model,
    temperature: 0.2,
    stream: true,
    messages: [{ role: 'system', content: agent.system }, ...history],
    tools: Object.entries(agent.tools).map(definition),
  });
  const frames = await (await tappedFetch(agent.url, { method: 'POST', body })).text();
  const deltas = [...frames.matchAll(/^data: (\{.*)$/gm)].map(
    ([, frame = '']) => JSON.parse(frame).choices[0].delta,
  );
  const content = deltas.map((delta) => delta.content ?? '').join('');
  return { role: 'assistant', content: content || null, tool_calls: deltas.at(-1).tool_calls };
}

async function runTool(session: Session, agent: Agent, call: ToolCall): Promise<Message> {
  const { id: callId, function: fn } = call;
  const args = JSON.parse(fn.arguments);
  const result = await session
    .tool({ name: fn.name, arguments: args, callId }, async () =>
      agent.tools[fn.name]?.run(args, callId),
    )
    .catch((error: Error) => ({ error: error.message }));
  return { role: 'tool', tool_call_id: callId, content: JSON.stringify(result) };
}

/** Adds the question to `history`, and calls the model and its tools until it has an answer. */
export function ask(session: Session, agent: Agent, history: Message[], question: string) {
  history.push({ role: 'user', content: question });
  return withSession(session, async () => {
    for (;;) {
      const reply = await callModel(agent, history);
      history.push(reply);
      if (!reply.tool_calls) return reply.content;
      history.push(
        ...(await Promise.all(reply.tool_calls.map((call) => runTool(session, agent, call)))),
      );
    }
  });
}
