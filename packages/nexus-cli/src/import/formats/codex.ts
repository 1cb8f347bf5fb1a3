import { stringifyExactJson } from '@rainlib/nexus-replay-view';
import {
  blockText,
  fieldsIn,
  isJsonObject,
  type JsonObject,
  objectsIn,
} from '@rainlib/nexus-sdk/internal';
import type { Conversation, LogReader, SeenTotals, TranscriptFormat, Turn } from '../format.js';
import type { Notes } from '../notes.js';
import { isReadable } from '../unread-content.js';
import { jsonIn } from '../values.js';
import { Branches } from './branches.js';

const LINE_TYPES: readonly unknown[] = ['session_meta', 'response_item', 'turn_context'];
const MODEL_ITEM = /^reasoning$|_call$/;
/** What the program tells the model in the user's voice. A rollback does not count it as a turn. */
const CONTEXT_TEXT =
  /^\s*(?:# AGENTS\.md instructions|<(?:environment_context|user_instructions|turn_aborted|user_shell_command|subagent_notification|skill)>)/;
/** The header that the program puts before a command's output. */
const EXIT_CODE =
  /^(?:(?:Chunk ID|Wall time): .*\n)*(?:Exit code:|Process exited with code) (-?\d+)/;
/** A fork copies its parent's lines in one go. No model answers as fast as this. */
const LONGEST_PAUSE_IN_COPY_MS = 500;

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

/** Only a command says how it ended. */
function hasFailed({ output }: JsonObject): boolean | undefined {
  if (typeof output !== 'string') return undefined;
  const wrapper = output.startsWith('{"output":') ? jsonIn(output) : undefined;
  const code = fieldsIn(fieldsIn(wrapper).metadata).exit_code ?? EXIT_CODE.exec(output)?.[1];
  return code === undefined ? undefined : Number(code) !== 0;
}

function isPrompt({ role, content }: JsonObject): boolean {
  return (
    role === 'user' &&
    !objectsIn(content).some((block) => CONTEXT_TEXT.test(blockText(block) ?? ''))
  );
}

function toMessage(item: JsonObject): JsonObject {
  if (typeof item.role === 'string' || isReadable(item)) return item;
  // From another agent, which `author` names.
  if (item.type === 'agent_message' && item.content)
    return { ...item, type: 'message', role: 'agent' };
  return { role: 'other', content: [item] };
}

/** Reads the lines of one session. */
class Rollout {
  readonly branches: Branches;
  #model: unknown;
  /** The model's last item, until a count of tokens is given to it. */
  #reply: Turn | undefined;
  #total = '';
  readonly #ancestors = new Set<unknown>();
  readonly #totals = new Set<string>();
  /** In a fork, while the lines are copies: the latest time so far, and the parent's totals if known. */
  #copy: { time: number; totals: Set<string> | undefined } | undefined;

  constructor(
    header: JsonObject,
    time: unknown,
    totals: SeenTotals,
    private readonly notes: Notes,
  ) {
    this.branches = new Branches(fromHeader(header, notes));
    const { id, forked_from_id: parent } = header;
    if (parent) this.#copy = { time: Date.parse(String(time)), totals: totals.get(parent) };
    totals.set(id, this.#totals);
  }

  /** A fork repeats its parent's header after its own, and a resumed session its own. */
  repeats(header: JsonObject): boolean {
    const { isEmpty, conversation } = this.branches;
    if (isEmpty) this.#ancestors.add(header.id);
    const isCopied = this.#copy !== undefined && this.#ancestors.has(header.id);
    return isEmpty || isCopied || conversation.id === header.id;
  }

  /** Without the parent's log, only the first pause shows where the copy ends. */
  passTime(time: unknown): void {
    if (!this.#copy || this.#copy.totals) return;
    const now = Date.parse(String(time));
    if (now - this.#copy.time <= LONGEST_PAUSE_IN_COPY_MS) {
      this.#copy.time = Math.max(now, this.#copy.time);
    } else this.#copy = undefined;
  }

  add(type: unknown, payload: JsonObject, time: unknown): void {
    if (type === 'response_item') this.#addItem(payload, time);
    else if (type === 'turn_context') {
      const { model, ...unused } = payload;
      this.#model = model;
      this.notes.dropped(unused);
    } else if (type === 'compacted' && payload.message) {
      const { message: content, ...unused } = payload;
      this.branches.add({ message: { role: 'system', content }, time });
      this.notes.dropped(unused);
    } else if (payload.type === 'token_count') this.#addUsage(fieldsIn(payload.info), time);
    else if (payload.type === 'thread_rolled_back' && Number(payload.num_turns) > 0) {
      this.branches.rewindTo(this.branches.depth - Number(payload.num_turns), time);
    }
    // What the terminal showed, which repeats the items.
    else this.notes.skipped(type);
  }

  #addItem(item: JsonObject, time: unknown): void {
    const turn: Turn = { message: toMessage(item), time, toolFailed: hasFailed(item) };
    if (item.role === 'assistant' || MODEL_ITEM.test(String(item.type))) {
      turn.details = { model: this.#model };
      this.#reply = turn;
    }
    this.branches.add(turn, isPrompt(item));
  }

  /** A count follows the items of its reply, and is often written twice. */
  #addUsage(
    { total_token_usage: total, last_token_usage: usage }: JsonObject,
    time: unknown,
  ): void {
    const text = stringifyExactJson(total ?? null);
    if (!usage || text === this.#total) return;
    this.#total = text;
    this.#totals.add(text);
    if (this.#copy?.totals?.has(text) === false) this.#copy = undefined;
    const details = { model: this.#model, usage };
    if (this.#copy) this.notes.skipped("token_count of a fork's parent");
    else if (this.#reply) this.#reply.details = details;
    // A call that left no item, such as one that compacts the history, is billed too.
    else if (Number(fieldsIn(usage).input_tokens) > 0) {
      this.branches.add({
        message: { role: 'assistant', content: '' },
        time,
        details,
        isAdded: true,
      });
    } else this.notes.skipped('token_count');
    this.#reply = undefined;
  }
}

function openLog(notes: Notes, totals: SeenTotals): LogReader {
  const conversations: Conversation[] = [];
  let rollout: Rollout | undefined;

  function begin(header: JsonObject, time: unknown): Rollout {
    const begun = new Rollout(header, time, totals, notes);
    conversations.push(begun.branches.conversation);
    return begun;
  }

  function add(line: JsonObject): void {
    const { type, payload, timestamp } = wrapped(line);
    const fields = fieldsIn(payload);
    rollout?.passTime(timestamp);
    if (type !== 'session_meta') {
      rollout ??= begin({}, timestamp);
      rollout.add(type, fields, timestamp);
    } else if (rollout?.repeats(fields)) notes.skipped(type);
    else rollout = begin(fields, timestamp);
  }
  return { conversations, add };
}

export const codex: TranscriptFormat = {
  name: 'Codex session log',
  recognises: ({ type, payload, record_type: recordType }) =>
    recordType === 'state' || (LINE_TYPES.includes(type) && isJsonObject(payload)),
  openLog,
};
