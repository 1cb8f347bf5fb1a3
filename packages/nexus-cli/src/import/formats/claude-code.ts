import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import {
  blockText,
  entryOf,
  fieldsIn,
  isJsonObject,
  type JsonObject,
  objectsIn,
} from '@rainlib/nexus-sdk/internal';
import type { Conversation, LogReader, TranscriptFormat, Turn } from '../format.js';
import type { Notes } from '../notes.js';
import { isGiven, jsonIn } from '../values.js';
import { Branches } from './branches.js';

/** Lines that a log can hold before, or without, any message. */
const INDEX_LINES: readonly unknown[] = ['summary', 'file-history-snapshot'];
/** How the program's own words open, where it writes them in the user's voice. */
const PROGRAM_TEXT =
  /^\s*(?:<(?:local-command-\w+|bash-std(?:out|err)|task-notification)>|\[Request interrupted by user)/;
/** A command is the user's, but it may stand anywhere in the tree. */
const COMMAND_TEXT = /^\s*<(?:command-\w+|bash-input)>/;

function textOf(content: unknown): string {
  return [content]
    .flat()
    .map((block) => blockText(block) ?? '')
    .join('');
}

function isProgramsOwn(fields: JsonObject, text: string): boolean {
  const { isMeta, isCompactSummary, isSynthetic, commandMode } = fields;
  if (isMeta || isCompactSummary || isSynthetic) return true;
  return commandMode === 'task-notification' || PROGRAM_TEXT.test(text);
}

function resultsIn({ message }: JsonObject): JsonObject[] {
  return objectsIn(fieldsIn(message).content).filter(({ type }) => type === 'tool_result');
}

/**
 * What is typed while the agent works waits in a queue. A `dequeue` is followed by a line of the
 * user's. A prompt that joins the running turn has a `remove`, an attachment, or both in any order.
 */
class PromptQueue {
  #waiting: unknown[] = [];
  /** For each text, how many more times it was removed than attached. */
  readonly #unpaired = new Map<string, number>();

  /** Each of these gives the prompt, if the model got it here. */
  operate({ operation, content, reason = 'absorbed_mid_turn' }: JsonObject): unknown {
    if (operation === 'enqueue') this.#waiting.push(content);
    if (operation === 'dequeue') this.#waiting.shift();
    if (operation === 'popAll') this.#waiting = [];
    if (operation !== 'remove') return undefined;
    const at = content === undefined ? 0 : this.#waiting.indexOf(content);
    const [prompt = content] = at === -1 ? [] : this.#waiting.splice(at, 1);
    return reason === 'absorbed_mid_turn' ? this.#pair(prompt, 1) : undefined;
  }

  attach({ type, prompt }: JsonObject): unknown {
    return type === 'queued_command' ? this.#pair(prompt, -1) : undefined;
  }

  #pair(prompt: unknown, step: number): unknown {
    const text = textOf(prompt);
    const before = this.#unpaired.get(text) ?? 0;
    if (before + step === 0) this.#unpaired.delete(text);
    else this.#unpaired.set(text, before + step);
    return before * step < 0 ? undefined : prompt;
  }
}

/** Reads the lines of one agent in one session. */
class Thread {
  readonly branches: Branches;
  readonly #queue = new PromptQueue();
  /** For each line, how many prompts lead up to it and include it. */
  readonly #depths = new Map<unknown, number>();
  /** Each block of a reply has a line, and each line repeats the usage so far. */
  readonly #lastTurnOf = new Map<unknown, number>();

  constructor(
    private readonly conversation: Conversation,
    private readonly notes: Notes,
  ) {
    this.branches = new Branches(conversation);
  }

  add(line: JsonObject): void {
    const { uuid, parentUuid } = line;
    if (uuid != null && this.#depths.has(uuid)) {
      this.notes.skipped('repeated line');
      return;
    }
    // Only a line that names a parent shows that null means the start of the conversation.
    if (this.#depths.has(parentUuid)) this.#depths.set(null, 0);
    const parentDepth = parentUuid === undefined ? undefined : this.#depths.get(parentUuid);
    this.#findStartedAgent(line);
    const { turn, isPrompt } = this.#toTurn(line);
    // Parallel tools fork the tree too, so only a prompt with an earlier parent is a rewind.
    if (isPrompt && parentDepth !== undefined && !this.conversation.agent) {
      this.branches.rewindTo(parentDepth, line.timestamp);
    }
    if (turn) this.branches.add(turn, isPrompt);
    // Compaction starts a new tree, which goes on with the same conversation.
    const isAtEnd = isPrompt || parentUuid === null || line.type === 'assistant';
    const { depth } = this.branches;
    if (uuid != null) this.#depths.set(uuid, isAtEnd ? depth : (parentDepth ?? depth));
  }

  /** The result of a call names the agent that it started, and so does its progress. */
  #findStartedAgent(line: JsonObject): void {
    const { agentId } = fieldsIn(line.type === 'progress' ? line.data : line.toolUseResult);
    if (typeof agentId !== 'string') return;
    const [result, ...others] = resultsIn(line);
    const callId = result ? others.length === 0 && result.tool_use_id : line.parentToolUseID;
    const { started } = this.conversation;
    const agent = `agent-${agentId}`;
    if (typeof callId === 'string' && !started?.has(agent)) started?.set(agent, callId);
  }

  #toTurn(line: JsonObject): { turn?: Turn; isPrompt?: boolean } {
    const { type, message, content, timestamp: time, isApiErrorMessage, ...rest } = line;
    const { sessionId, uuid, isSidechain, agentId, ...unused } = rest;
    if (type === 'system' && typeof content === 'string') {
      this.notes.dropped(unused);
      return { turn: { message: { role: 'system', content }, time } };
    }
    if ((type !== 'user' && type !== 'assistant') || !isJsonObject(message)) {
      return { turn: this.#queuedTurn(line) };
    }
    this.notes.dropped(unused);
    const lastTurnOf = this.#lastTurnOf;
    const place = (lastTurnOf.get(message.id) ?? 0) + 1;
    if (message.id) lastTurnOf.set(message.id, place);
    const turn: Turn = {
      get message() {
        const isLast = !message.id || lastTurnOf.get(message.id) === place;
        return { role: type, ...message, usage: isLast ? message.usage : undefined };
      },
      time,
      isModelError: isApiErrorMessage === true,
      // The program flags each result that is a failure.
      toolFailed: false,
    };
    if (type === 'assistant' || resultsIn(line).length > 0) return { turn };
    const text = textOf(message.content);
    if (!isProgramsOwn(line, text)) return { turn, isPrompt: !COMMAND_TEXT.test(text) };
    turn.details = { role: 'system' };
    return { turn };
  }

  #queuedTurn(line: JsonObject): Turn | undefined {
    const attachment = fieldsIn(line.attachment);
    const content =
      line.type === 'queue-operation' ? this.#queue.operate(line) : this.#queue.attach(attachment);
    if (!isGiven(content)) {
      this.notes.skipped(line.type);
      return undefined;
    }
    const role = isProgramsOwn(attachment, textOf(content)) ? 'system' : 'user';
    return { message: { role, content }, time: line.timestamp, isAdded: true };
  }
}

/** The log of a sub-agent bears its parent's session ID. Early versions gave it no ID of its own. */
function ownerOf(line: JsonObject): Partial<Conversation> {
  // The SDK's stream spells the session's ID another way, and names the call in place of the agent.
  const { sessionId, session_id, isSidechain, agentId, parent_tool_use_id: parentCall } = line;
  const id = sessionId ?? session_id;
  if (isSidechain === true) {
    if (typeof agentId !== 'string') return { id, agent: 'agent' };
    return { id, agent: `agent-${agentId}`, isOneRun: true };
  }
  if (!id || typeof parentCall !== 'string') return { id };
  return { id, agent: `agent-${parentCall}`, isOneRun: true, parentCall, formerly: 'in main' };
}

function openLog(notes: Notes): LogReader {
  const conversations: Conversation[] = [];
  const threads = new Map<string, Thread>();

  function add(line: JsonObject): void {
    const owner = ownerOf(line);
    const key = JSON.stringify([owner.id, owner.agent]);
    const begin = () => new Thread({ ...owner, started: new Map(), turns: [] }, notes);
    const thread = entryOf(threads, key, begin);
    const { branches } = thread;
    const wasEmpty = branches.isEmpty;
    thread.add(line);
    if (wasEmpty && !branches.isEmpty) conversations.push(branches.conversation);
  }
  return { conversations, add };
}

/** Later versions name the call that started a sub-agent in a file beside its log. */
export async function startNamedBeside(
  path: string,
): Promise<{ agent: string; callId: string } | undefined> {
  const agent = basename(path, '.jsonl');
  if (!agent.startsWith('agent-') || !path.endsWith('.jsonl')) return undefined;
  const text = await readFile(path.replace(/jsonl$/, 'meta.json'), 'utf8').catch(() => undefined);
  const { toolUseId: callId } = fieldsIn(jsonIn(text));
  return typeof callId === 'string' ? { agent, callId } : undefined;
}

export const claudeCode: TranscriptFormat = {
  name: 'Claude Code session log',
  recognises: ({ type, sessionId, uuid, message, leafUuid, snapshot }) =>
    INDEX_LINES.includes(type)
      ? (leafUuid ?? snapshot) !== undefined
      : typeof type === 'string' &&
        'content' in fieldsIn(message) &&
        (sessionId ?? uuid) !== undefined,
  openLog,
};
