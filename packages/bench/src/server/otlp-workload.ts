import { type Attributes, ROOT_CONTEXT, trace } from '@opentelemetry/api';
import { ProtobufTraceSerializer } from '@opentelemetry/otlp-transformer';
import {
  BasicTracerProvider,
  InMemorySpanExporter,
  SimpleSpanProcessor,
} from '@opentelemetry/sdk-trace-base';
import { chat } from '../workload.js';

const TURNS_PER_SESSION = 3;
/** Five spans a turn, so that a request is nearly an exporter's default batch of 512. */
const SESSIONS_PER_REQUEST = 34;
/** A question, two tool calls and their results, an answer, and two events for each model call. */
const EVENTS_PER_TURN = 10;
const EVENTS_PER_SESSION = TURNS_PER_SESSION * EVENTS_PER_TURN + 1;
const START_MS = Date.UTC(2026, 0, 15);

export interface OtlpRequest {
  body: Uint8Array;
  events: number;
  /** The session whose traces start last, and so are stored last. */
  last: { sessionId: string; events: number };
}

const text = (role: string, index: number) => ({
  role,
  parts: [{ type: 'text', content: chat(index).content }],
});

/** Request `number` of a run: whole sessions of an agent, as the official SDK encodes them. */
export function otlpRequest(number: number): OtlpRequest {
  const exporter = new InMemorySpanExporter();
  const provider = new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] });
  const tracer = provider.getTracer('bench');
  let clock = START_MS + number * 1_000_000;
  let index = number * 1000;

  function turn(sessionId: string, history: object[]): void {
    const common = { 'gen_ai.conversation.id': sessionId, 'gen_ai.agent.name': 'planner' };
    const root = tracer.startSpan('invoke_agent planner', {
      startTime: clock,
      attributes: { ...common, 'gen_ai.operation.name': 'invoke_agent' },
    });
    const child = (operation: string, more: Attributes) => {
      const attributes = { ...common, 'gen_ai.operation.name': operation, ...more };
      const inRoot = trace.setSpan(ROOT_CONTEXT, root);
      clock += 100;
      tracer.startSpan(operation, { startTime: clock - 90, attributes }, inRoot).end(clock);
    };
    const callModel = (reply: object) => {
      child('chat', {
        'gen_ai.request.model': 'bench-1',
        'gen_ai.input.messages': JSON.stringify(history),
        'gen_ai.output.messages': JSON.stringify([reply]),
        'gen_ai.usage.input_tokens': 900,
        'gen_ai.usage.output_tokens': 250,
      });
      history.push(reply);
    };
    history.push(text('user', index++));
    const calls = ['timetable', 'fares'].map((name) => ({ id: `${name}-${index}`, name }));
    const parts = calls.map((call) => ({ type: 'tool_call', ...call, arguments: { to: 'Oslo' } }));
    callModel({ role: 'assistant', parts });
    for (const { id, name } of calls) {
      const response = chat(index++).content;
      child('execute_tool', {
        'gen_ai.tool.name': name,
        'gen_ai.tool.call.id': id,
        'gen_ai.tool.call.result': response,
      });
      history.push({ role: 'tool', parts: [{ type: 'tool_call_response', id, response }] });
    }
    callModel(text('assistant', index++));
    root.end(clock);
  }

  let sessionId = '';
  for (let session = 0; session < SESSIONS_PER_REQUEST; session++) {
    sessionId = `otlp-${number}-${session}`;
    const history = [text('system', 0)];
    for (let count = 0; count < TURNS_PER_SESSION; count++) turn(sessionId, history);
  }
  return {
    body: ProtobufTraceSerializer.serializeRequest(exporter.getFinishedSpans()) as Uint8Array,
    events: SESSIONS_PER_REQUEST * EVENTS_PER_SESSION,
    last: { sessionId, events: EVENTS_PER_SESSION },
  };
}
