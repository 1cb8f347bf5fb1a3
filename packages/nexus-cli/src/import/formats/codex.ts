import { stringifyExactJson } from '@rainlib/nexus-replay-view';
import { isJsonObject, type JsonObject } from '@rainlib/nexus-sdk/internal';
import {
  type Conversation,
  type LogReader,
  logReadBy,
  type TranscriptFormat,
  type Turn,
} from '../format.js';
import type { Notes } from '../notes.js';
import { fieldsIn } from '../values.js';

const LINE_TYPES: readonly unknown[] = ['session_meta', 'response_item', 'turn_context'];
const MODEL_ITEM = /^reasoning$|_call$/;

/** Early versions wrote the header, and the items of the Responses API, with nothing around them. */
function wrapped(line: JsonObject): JsonObject {
  if ('payload' in line) return line;
  if ('record_type' in line) return { type: line.record_type };
  return { type: 'type' in line ? 'response_item' : 'session_meta', payload: line };
}

function fromHeader(header: JsonObject, notes: Notes): Conversation {
  const { id, timestamp: time, instructions, base_instructions: base, ...unused } = header;
  notes.dropped(unused);
  return { id, time, system: instructions ?? fieldsIn(base).text, turns: [] };
}

/** Reads the lines of one session. */
class Rollout {
  #model: unknown;
  /** The model's last item, until a count of tokens is given to it. */
  #reply: Turn | undefined;
  #total = '';

  constructor(
    readonly conversation: Conversation,
    private readonly notes: Notes,
  ) {}

  add(type: unknown, payload: JsonObject, time: unknown): void {
    if (type === 'response_item') this.#addItem(payload, time);
    else if (type === 'turn_context') {
      const { model, ...unused } = payload;
      this.#model = model;
      this.notes.dropped(unused);
    } else if (type === 'compacted' && payload.message) {
      const { message: content, ...unused } = payload;
      this.conversation.turns.push({ message: { role: 'system', content }, time });
      this.notes.dropped(unused);
    } else if (payload.type === 'token_count') this.#addUsage(fieldsIn(payload.info));
    // What the terminal showed, which repeats the items.
    else this.notes.skipped(type);
  }

  #addItem(item: JsonObject, time: unknown): void {
    const turn: Turn = { message: item, time };
    if (item.role === 'assistant' || MODEL_ITEM.test(String(item.type))) {
      turn.details = { model: this.#model };
      this.#reply = turn;
    }
    this.conversation.turns.push(turn);
  }

  /** A count follows the items of its reply, and is often written twice. */
  #addUsage({ total_token_usage: total, last_token_usage: usage }: JsonObject): void {
    const text = stringifyExactJson(total ?? null);
    if (!usage || text === this.#total) return;
    this.#total = text;
    if (this.#reply) this.#reply.details = { ...this.#reply.details, usage };
    else this.notes.skipped('token_count');
    this.#reply = undefined;
  }
}

function openLog(notes: Notes): LogReader {
  const conversations: Conversation[] = [];
  let rollout: Rollout | undefined;

  function begin(conversation: Conversation): Rollout {
    conversations.push(conversation);
    return new Rollout(conversation, notes);
  }

  function add(line: JsonObject): void {
    const { type, payload, timestamp } = wrapped(line);
    const fields = fieldsIn(payload);
    const current = rollout?.conversation;
    if (type !== 'session_meta') {
      rollout ??= begin({ turns: [] });
      rollout.add(type, fields, timestamp);
    } else if ((current?.turns.length === 0 && !current.progress) || current?.id === fields.id) {
      // A fork repeats its parent's header after its own, and a resumed session its own.
      notes.skipped(type);
    } else {
      rollout = begin(fromHeader(fields, notes));
    }
  }
  return { conversations, add };
}

export const codex: TranscriptFormat = {
  name: 'Codex session log',
  recognises: ({ type, payload, record_type: recordType }) =>
    recordType === 'state' || (LINE_TYPES.includes(type) && isJsonObject(payload)),
  ...logReadBy(openLog),
};
