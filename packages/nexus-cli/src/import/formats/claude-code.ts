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

/** Lines that a log can hold before, or without, any message. */
const INDEX_LINES: readonly unknown[] = ['summary', 'file-history-snapshot'];

/** The log of a sub-agent bears its parent's session ID. Early versions gave it no ID of its own. */
function agentOf({ isSidechain, agentId }: JsonObject): string | undefined {
  if (isSidechain !== true) return undefined;
  return typeof agentId === 'string' ? `agent-${agentId}` : 'agent';
}

function toTurn(line: JsonObject, hasFinalUsage: () => boolean, notes: Notes): Turn | undefined {
  const { type, message, content, timestamp: time, isApiErrorMessage, ...rest } = line;
  const { sessionId, uuid, isSidechain, agentId, ...unused } = rest;
  let turn: Turn;
  if (type === 'system' && typeof content === 'string') {
    turn = { message: { role: 'system', content }, time };
  } else if ((type === 'user' || type === 'assistant') && isJsonObject(message)) {
    turn = {
      get message() {
        return { role: type, ...message, usage: hasFinalUsage() ? message.usage : undefined };
      },
      time,
      isModelError: isApiErrorMessage === true,
    };
  } else {
    notes.skipped(type);
    return undefined;
  }
  notes.dropped(unused);
  return turn;
}

function openLog(notes: Notes): LogReader {
  const conversations: Conversation[] = [];
  /** By session and agent. */
  const threads = new Map<string, { seen: Set<unknown>; conversation: Conversation }>();
  // Each block of a reply has a line, and each line repeats the usage so far.
  const lastLineOf = new Map<unknown, unknown>();

  function add(line: JsonObject): void {
    const { uuid } = line;
    const replyId = fieldsIn(line.message).id;
    lastLineOf.set(replyId, uuid);
    // The SDK's stream spells it the second way.
    const id = line.sessionId ?? line.session_id;
    const agent = agentOf(line);
    const key = JSON.stringify([id, agent]);
    const thread = threads.get(key) ?? { seen: new Set(), conversation: { id, agent, turns: [] } };
    threads.set(key, thread);
    if (uuid !== undefined && thread.seen.has(uuid)) {
      notes.skipped('repeated line');
      return;
    }
    thread.seen.add(uuid);
    const turn = toTurn(line, () => !replyId || lastLineOf.get(replyId) === uuid, notes);
    if (!turn) return;
    const { conversation } = thread;
    if (conversation.turns.push(turn) === 1 && !conversation.progress)
      conversations.push(conversation);
  }
  return { conversations, add };
}

export const claudeCode: TranscriptFormat = {
  name: 'Claude Code session log',
  recognises: ({ type, sessionId, uuid, message, leafUuid, snapshot }) =>
    INDEX_LINES.includes(type)
      ? (leafUuid ?? snapshot) !== undefined
      : typeof type === 'string' && isJsonObject(message) && (sessionId ?? uuid) !== undefined,
  ...logReadBy(openLog),
};
