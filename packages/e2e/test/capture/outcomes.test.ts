// How tools end in the real frameworks.

import { createOpenAI } from '@ai-sdk/openai';
import { tool as langChainTool } from '@langchain/core/tools';
import { Command, interrupt, MemorySaver } from '@langchain/langgraph';
import { createReactAgent } from '@langchain/langgraph/prebuilt';
import { ChatOpenAI } from '@langchain/openai';
import { withSession } from '@rainlib/nexus-sdk';
import { captureFetch } from '@rainlib/nexus-sdk/capture';
import { InMemoryRecorder } from '@rainlib/nexus-sdk/testing/memory';
import { generateText, stepCountIs, tool } from 'ai';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { aiOf, completion, startProvider, WEATHER_CALL } from '../../support/capture.js';

const schema = z.object({ city: z.string() });

/** The model makes the call, and then answers. Gives the tool events as their type and value. */
async function toolEvents(call: object, agent) {
  const baseURL = await startProvider(
    completion(
      { tool_calls: [{ ...WEATHER_CALL, function: { ...WEATHER_CALL.function, ...call } }] },
      'r0',
    ),
    completion({ content: 'Done.' }),
  );
  const recorder = new InMemoryRecorder();
  const session = recorder.session('s');
  await withSession(session, () => agent({ baseURL, apiKey: 'k', fetch: captureFetch() }, session));
  const [called, ...outcomes] = (await recorder.events()).filter(({ type }) =>
    type.startsWith('tool.'),
  );
  for (const outcome of outcomes) {
    expect(aiOf(outcome)).toMatchObject({
      tool: called.payload.name,
      answers: called.span.span_id,
    });
  }
  return outcomes.map(({ type, payload }) => [type, payload.result ?? payload.error?.message]);
}

const aiSdk =
  (run, more = {}) =>
  (settings, session) => {
    const execute = (input, { toolCallId: callId }) =>
      session.tool({ name: 'weather', arguments: input, callId }, run);
    const tools = { weather: tool({ inputSchema: schema, execute, ...more }) };
    return generateText({
      model: createOpenAI(settings).chat('m'),
      prompt: 'Weather?',
      tools,
      stopWhen: stepCountIs(3),
    });
  };

const langGraph = (run) => async (configuration, session) => {
  const weather = langChainTool(
    (input) => session.tool({ name: 'weather', arguments: input }, run),
    { name: 'weather', schema },
  );
  const llm = new ChatOpenAI({ model: 'm', apiKey: 'k', configuration });
  const agent = createReactAgent({ llm, tools: [weather], checkpointer: new MemorySaver() });
  const thread = { configurable: { thread_id: '1' } };
  const state = await agent.invoke({ messages: [{ role: 'user', content: 'Weather?' }] }, thread);
  if (state.__interrupt__) await agent.invoke(new Command({ resume: 'yes' }), thread);
};

test.each([
  ['the AI SDK', aiSdk],
  ['LangGraph', langGraph],
])('a call that %s refuses for its name or its arguments has failed', async (_, framework) => {
  for (const call of [{ name: 'nope' }, { arguments: '{"id":7}' }]) {
    expect(await toolEvents(call, framework(expect.unreachable))).toEqual([
      ['tool.failed', undefined],
    ]);
  }
});

test('a generator ends its tool with its last value, or its error', async () => {
  const counting = (isBroken: boolean) =>
    aiSdk(async function* () {
      yield 'counting';
      if (isBroken) throw new Error('the camera is off');
      yield { cars: 41 };
    });
  expect(await toolEvents({}, counting(false))).toEqual([['tool.completed', { cars: 41 }]]);
  expect(await toolEvents({}, counting(true))).toEqual([['tool.failed', 'the camera is off']]);
});

test('a generator gives its reader the same values, and one that is left has an unknown outcome', async () => {
  const recorder = new InMemoryRecorder();
  const echo = recorder.session('s').tool({ name: 'echo' }, function* () {
    for (let heard = yield 'ready'; ; ) heard = yield heard;
  });
  expect([echo.next().value, echo.next('ahoy').value, echo.return(7).value]).toEqual([
    'ready',
    'ahoy',
    7,
  ]);
  const [, outcome] = await recorder.events();
  expect([outcome.payload.result, aiOf(outcome).outcome]).toEqual(['ahoy', 'unknown']);
});

test('a result that is shortened for the model is recorded in both forms', async () => {
  const toModelOutput = ({ output }) => ({ type: 'text', value: output.slice(0, 4) });
  expect(
    await toolEvents(
      {},
      aiSdk(() => 'cold, with ice', { toModelOutput }),
    ),
  ).toEqual([
    ['tool.completed', 'cold, with ice'],
    ['tool.sent', 'cold'],
  ]);
});

test("LangGraph's interrupt pauses a call, and resuming ends it", async () => {
  expect(
    await toolEvents(
      {},
      langGraph(() => `cold: ${interrupt('May I?')}`),
    ),
  ).toEqual([
    ['tool.paused', undefined],
    ['tool.completed', 'cold: yes'],
  ]);
});

test('an approval that the AI SDK asks for pauses a call, and the approved run ends it', async () => {
  async function agent(settings, session) {
    const execute = (input, { toolCallId: callId }) =>
      session.tool({ name: 'weather', arguments: input, callId }, () => 'cold');
    const tools = { weather: tool({ inputSchema: schema, execute, needsApproval: true }) };
    const model = createOpenAI(settings).chat('m');
    const messages = [{ role: 'user', content: 'Weather?' }];
    const { content, response } = await generateText({ model, tools, messages });
    const { approvalId, toolCall } = content.find(({ type }) => type === 'tool-approval-request');
    await session.toolPaused({ callId: toolCall.toolCallId });
    const approval = { type: 'tool-approval-response', approvalId, approved: true };
    messages.push(...response.messages, { role: 'tool', content: [approval] });
    await generateText({ model, tools, messages });
  }
  expect(await toolEvents({}, agent)).toEqual([
    ['tool.paused', undefined],
    ['tool.completed', 'cold'],
  ]);
});
