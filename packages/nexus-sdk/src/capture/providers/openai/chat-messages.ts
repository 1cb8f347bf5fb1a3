import {
  chatEvent,
  fieldsOf,
  isEmpty,
  listOf,
  type MappedEvent,
  type MessageDetails,
  roleOf,
  toolEvent,
  withDetails,
} from '../events.js';

/** Maps one entry of `tool_calls`: a function call, or a custom tool's free-form input. */
export function mapOpenAIToolCall(call: unknown): MappedEvent {
  const { id, type, index, function: fn, custom, ...outer } = fieldsOf(call, 'a tool call');
  // Logs often flatten a call, putting its name and arguments beside its ID.
  const nested = fn ?? custom;
  const { name, arguments: args, input, ...inner } = fieldsOf(nested ?? outer, '"function"');
  const extra = nested ? { ...outer, ...inner } : inner;
  return toolEvent('tool.called', { id, name, value: args ?? input, extra });
}

/**
 * Maps a Chat Completions message: a chat event unless its content is null, then an event for each
 * tool call. A tool message becomes a result. Strings stay as they are, `arguments` included.
 * `reply` gives the ID, model and usage, which a completion keeps outside its message.
 */
export function mapOpenAIMessage(message: unknown, reply: MessageDetails = {}): MappedEvent[] {
  const { role, content, ...fields } = fieldsOf(message, 'a message');
  if (roleOf(role) === 'tool' || role === 'function') {
    const { tool_call_id: id, name, ...extra } = fields;
    return [toolEvent('tool.completed', { id, name, value: content, extra })];
  }

  const { id, model, usage, tool_calls: calls, function_call: legacyCall, ...extra } = fields;
  const events: MappedEvent[] = [];
  if (content !== null && content !== undefined) {
    events.push(chatEvent(role, content));
  } else if (typeof extra.refusal === 'string' && extra.refusal !== '') {
    // A refusal is the model's answer, so it goes where a reader looks, in OpenAI's block form.
    events.push(chatEvent(role, [{ type: 'refusal', refusal: extra.refusal }]));
    extra.refusal = null;
  }
  for (const call of listOf(calls, 'tool_calls')) events.push(mapOpenAIToolCall(call));
  if (legacyCall && !isEmpty(legacyCall)) events.push(mapOpenAIToolCall({ function: legacyCall }));
  return withDetails(role, events, {
    messageId: id,
    model,
    usage,
    ...reply,
    extra: { ...extra, ...reply.extra },
  });
}

/** Maps a whole chat completion. With several choices, the first carries the usage. */
export function mapCompletion(completion: unknown): MappedEvent[] {
  const { id, model, usage, choices } = fieldsOf(completion, 'a completion');
  return listOf(choices, 'choices').flatMap((choice, at) => {
    const { message, finish_reason } = fieldsOf(choice, 'a choice');
    const reply = { messageId: id, model, extra: { finish_reason } };
    return mapOpenAIMessage(message, at === 0 ? { ...reply, usage } : reply);
  });
}
