// Builds OTLP/JSON by hand, so that tests can say exactly what an exporter sent.

type Fields = Record<string, unknown>;

const START_NANOS = 1_780_000_000_000_000_000n;

export function anyValue(value: unknown): Fields {
  if (typeof value === 'string') return { stringValue: value };
  if (typeof value === 'boolean') return { boolValue: value };
  if (typeof value === 'number') {
    return Number.isInteger(value) ? { intValue: String(value) } : { doubleValue: value };
  }
  if (Array.isArray(value)) return { arrayValue: { values: value.map(anyValue) } };
  return value ? { kvlistValue: { values: pairs(value as Fields) } } : {};
}

function pairs(fields: Fields = {}): Fields[] {
  return Object.entries(fields)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => ({ key, value: anyValue(value) }));
}

export const traceId = (n: number) => n.toString(16).padStart(32, '0');
export const spanId = (n: number) => n.toString(16).padStart(16, '0');
const nanos = (ms: number) => String(START_NANOS + BigInt(Math.round(ms * 1e6)));

export interface SpanOptions {
  trace?: number;
  parent?: number | undefined;
  /** Start and end, in milliseconds. */
  time: [number, number];
  name?: string;
  error?: string | undefined;
  events?: [name: string, attributes: Fields][];
  /** The instrumentation that made it. */
  scope?: string;
  raw?: Fields;
}

export function span(id: number, options: SpanOptions, attributes: Fields = {}): Fields {
  const { trace = 1, parent, time, name = `span ${id}`, error, events = [], scope, raw } = options;
  return {
    traceId: traceId(trace),
    spanId: spanId(id),
    parentSpanId: parent ? spanId(parent) : '',
    name,
    startTimeUnixNano: nanos(time[0]),
    endTimeUnixNano: nanos(time[1]),
    attributes: pairs(attributes),
    events: events.map(([name, fields]) => ({ name, attributes: pairs(fields) })),
    status: error === undefined ? {} : { code: 2, message: error },
    ...(scope && { scope }),
    ...raw,
  };
}

export function log(
  about: { trace?: number; span: number; at: number },
  eventName: string,
  { body, attributes }: { body?: unknown; attributes?: Fields },
): Fields {
  return {
    traceId: traceId(about.trace ?? 1),
    spanId: spanId(about.span),
    observedTimeUnixNano: nanos(about.at),
    eventName,
    body: anyValue(body),
    attributes: pairs(attributes),
  };
}

/** The requests that carry these spans and log records: one for each signal that has any. */
export function requests(records: Fields[], resource?: Fields): { path: string; body: Fields }[] {
  const logRecords = records.filter((record) => 'eventName' in record);
  const spans = records.filter((record) => !('eventName' in record));
  const of = { resource: { attributes: pairs(resource) } };
  const scopeSpans = [...new Set(spans.map(({ scope }) => scope))].map((name) => ({
    ...(name ? { scope: { name } } : {}),
    spans: spans.filter(({ scope }) => scope === name),
  }));
  const traces = { resourceSpans: [{ ...of, scopeSpans }] };
  const logs = { resourceLogs: [{ ...of, scopeLogs: [{ logRecords }] }] };
  return [
    ...(spans.length > 0 ? [{ path: '/v1/traces', body: traces }] : []),
    ...(logRecords.length > 0 ? [{ path: '/v1/logs', body: logs }] : []),
  ];
}

export const says = (role: string, content: string) => ({
  role,
  parts: [{ type: 'text', content }],
});

export const asks = (...calls: [id: string | undefined, name: string, args: unknown][]) => ({
  role: 'assistant',
  parts: calls.map(([id, name, args]) => ({ type: 'tool_call', id, name, arguments: args })),
});

export const answers = (id: string | undefined, response: unknown) => ({
  role: 'tool',
  parts: [{ type: 'tool_call_response', id, response }],
});

/** The attributes of a model call in the `gen_ai` conventions. */
export function chat(input: unknown[] | undefined, output?: unknown, more: Fields = {}): Fields {
  return {
    'gen_ai.operation.name': 'chat',
    'gen_ai.input.messages': input && JSON.stringify(input),
    'gen_ai.output.messages': output && JSON.stringify([output]),
    ...more,
  };
}

export function tool(name: string, id: string | undefined, more: Fields = {}): Fields {
  return {
    'gen_ai.operation.name': 'execute_tool',
    'gen_ai.tool.name': name,
    'gen_ai.tool.call.id': id,
    ...more,
  };
}

export function agent(name: string, session?: string): Fields {
  return {
    'gen_ai.operation.name': 'invoke_agent',
    'gen_ai.agent.name': name,
    'gen_ai.conversation.id': session,
  };
}

/** A line for each event of the conversation. A call's own request and reply are left out. */
export function transcript(
  events: { name: string; output_preview?: string | undefined }[],
): string[] {
  const flat = (value: unknown) => (typeof value === 'string' ? value : JSON.stringify(value));
  return events
    .filter(({ name }) => !/^model\.(requested|completed|piece)$/.test(name))
    .map(({ name, output_preview }) => {
      if (output_preview === undefined) return `${name} with no body`;
      const body = JSON.parse(output_preview);
      if (name === 'message.completed') return `${body.role}: ${flat(body.content)}`;
      if (name === 'telemetry.gap') return `gap: ${body.reason}`;
      if (name === 'model.failed') return `model failed: ${body.error.message}`;
      return `${name} ${body.name} ${body.call_id}: ${flat(body.arguments ?? body.result ?? body.error ?? body.reason?.message)}`;
    });
}
