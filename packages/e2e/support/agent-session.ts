import { memorySpool, type NexusClient, Recorder } from '@rainlib/nexus-sdk';
import { captureFetch } from '@rainlib/nexus-sdk/capture';

/** One transparent pixel. */
const PIXEL =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNkYPhfDwAChwGA60e6kgAAAABJRU5ErkJggg==';

const RULES = 'You help travellers with their bookings and bags. Check before you promise. '.repeat(
  4,
);

const offer = (name: string) => ({
  type: 'function',
  function: { name, parameters: { type: 'object' } },
});

/**
 * Records, through the tap, an agent that is shown a photo and asks a sub-agent, whose tool fails.
 * Its second request has another system prompt, one more tool and another temperature.
 */
export async function recordAgentSession(client: NexusClient, sessionId: string): Promise<void> {
  const recorder = new Recorder({ client, spool: memorySpool(), contentCapture: 'FULL' });
  const session = recorder.session(sessionId);
  const ask = async (by: typeof session, request: object, message: object) => {
    const usage = {
      prompt_tokens: 900,
      completion_tokens: 12,
      prompt_tokens_details: { cached_tokens: 800 },
    };
    const reply = { model: 'gpt-test', choices: [{ message, finish_reason: 'stop' }], usage };
    const tapped = captureFetch(by, { fetch: async () => Response.json(reply) });
    const body = JSON.stringify({ model: 'gpt-test', ...request });
    await (await tapped('http://model.test/v1/chat/completions', { method: 'POST', body })).text();
  };

  const photo = { type: 'image_url', image_url: { url: `data:image/png;base64,${PIXEL}` } };
  const question = { role: 'user', content: [{ type: 'text', text: 'Where is this bag?' }, photo] };
  const call = { id: 'c1', type: 'function', function: { name: 'ask_tracer', arguments: '{}' } };
  const delegation = { role: 'assistant', content: null, tool_calls: [call] };
  const system = (ending: string) => ({ role: 'system', content: RULES + ending });
  await ask(
    session,
    { messages: [system('Be brief.'), question], tools: [offer('ask_tracer')], temperature: 0 },
    delegation,
  );

  const content = await session.tool({ name: 'ask_tracer', arguments: {} }, async () => {
    const tracer = session.agent('tracer', { parentCallId: 'c1' });
    const scan = () => Promise.reject(new Error('scanner offline'));
    await tracer.tool({ name: 'scan', arguments: { tag: 'X1' } }, scan).catch(() => {});
    await ask(
      tracer,
      { messages: [{ role: 'user', content: 'Trace X1' }] },
      { role: 'assistant', content: 'Last seen in Oslo.' },
    );
    return 'Oslo';
  });

  const messages = [
    system('Be kind.'),
    question,
    delegation,
    { role: 'tool', tool_call_id: 'c1', content },
  ];
  await ask(
    session,
    { messages, tools: [offer('ask_tracer'), offer('refund')], temperature: 1 },
    { role: 'assistant', content: 'It is in Oslo.' },
  );
  await recorder.close();
}
