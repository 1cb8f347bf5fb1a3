import { expect, it } from 'vitest';
import { map } from './map.js';
import { chat, log, says, span } from './telemetry.js';

const MARKER = 'planted-credential';
const server = {
  type: 'mcp',
  server_url: `https://mcp.example/?key=${MARKER}-url`,
  authorization: `${MARKER}-mcp`,
};
const messages = [{ role: 'user', content: 'Hi' }];
const genAi = (more) => chat([says('user', 'Hi')], says('assistant', 'Hello'), more);
const openInference = (more) => ({
  'openinference.span.kind': 'LLM',
  'llm.system': 'openai',
  'llm.input_messages.0.message.content': 'Hi',
  'llm.output_messages.0.message.content': 'Hello',
  ...more,
});
const aiSdk = (more) => ({
  'ai.operationId': 'ai.generateText.doGenerate',
  'ai.prompt.messages': JSON.stringify(messages),
  'ai.response.text': 'Hello',
  ...more,
});
const body = (more) => ({ 'input.value': JSON.stringify({ model: 'm', messages, ...more }) });

const PLACES = {
  'tool definitions': genAi({ 'gen_ai.tool.definitions': JSON.stringify([server]) }),
  'a setting': genAi({ 'gen_ai.request.api_key': MARKER }),
  'a flattened setting': genAi({ 'gen_ai.request.extra_headers.x-team': MARKER }),
  'a setting that is JSON text': genAi({ 'gen_ai.request.extra_body': `{"api_key":"${MARKER}"}` }),
  'a request body': openInference(body({ tools: [server], extra_headers: { 'x-team': MARKER } })),
  'invocation parameters': openInference({
    'llm.invocation_parameters': JSON.stringify({ api_key: MARKER, tools: [server] }),
  }),
  'invocation parameters beside a body': openInference({
    ...body({}),
    'llm.invocation_parameters': JSON.stringify({ api_key: MARKER }),
  }),
  "OpenInference's tools": openInference({
    'llm.tools.0.tool.json_schema': JSON.stringify(server),
  }),
  "the AI SDK's tools": aiSdk({
    'ai.prompt.tools': [JSON.stringify({ type: 'provider', name: 'mcp', args: server })],
  }),
  "the AI SDK's headers": aiSdk({ 'ai.request.headers.Authorization': `Bearer ${MARKER}` }),
  "HTTP's attributes": genAi({
    'http.request.header.x-api-key': [MARKER],
    'url.full': `https://llm.example/v1?key=${MARKER}-url`,
  }),
};

it.each(Object.entries(PLACES))(
  'masks a credential in %s, and in an error that quotes it',
  (_, attributes) => {
    const planted = JSON.stringify(attributes).match(/planted-[\w-]+/g);
    const error = `refused ${planted.join(' and ')}`;
    const thrown = ['exception', { 'exception.type': error, 'exception.message': error }];
    for (const outcome of [{}, { error }, { error: '', events: [thrown] }]) {
      const { events, lines } = map([span(1, { time: [0, 1], ...outcome }, attributes)]);
      expect(JSON.stringify(events)).not.toContain(MARKER);
      const failure = `model failed: refused ${planted.map(() => '[masked]').join(' and ')}`;
      expect(lines.at(-1)).toBe('error' in outcome ? failure : 'assistant: Hello');
    }
  },
);

it('masks a reply that repeats the tools', () => {
  const reply = JSON.stringify({ object: 'response', output: [], tools: [server] });
  const { named } = map([span(1, { time: [0, 1] }, openInference({ 'output.value': reply }))]);
  expect(named('model.completed')[0].body.body.tools).toEqual([
    { type: 'mcp', server_url: 'https://mcp.example/?[masked]', authorization: '[masked]' },
  ]);
});

it("masks an error by what the call's log record holds, and a key by its shape", () => {
  const failed = span(
    1,
    { time: [0, 1], error: `${MARKER}-mcp or sk-0123456789` },
    chat(undefined),
  );
  const details = log({ span: 1, at: 1 }, 'gen_ai.client.inference.operation.details', {
    attributes: PLACES['tool definitions'],
  });
  expect(map([failed, details]).lines.at(-1)).toBe('model failed: [masked] or [masked]');
});
