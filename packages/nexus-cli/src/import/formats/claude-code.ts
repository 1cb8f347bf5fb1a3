import { isJsonObject, type JsonObject } from '@rainlib/nexus-sdk/internal';
import type { Conversation, TranscriptFormat, Turn } from '../format.js';
import type { Notes } from '../notes.js';
import { fieldsIn, objectsIn } from '../values.js';

/** Lines that a log can hold before, or without, any message. */
const INDEX_LINES: readonly unknown[] = ['summary', 'file-history-snapshot'];

/** The log of a sub-agent bears its parent's session ID. Early versions gave it no ID of its own. */
function agentOf({ isSidechain, agentId }: JsonObject): string | undefined {
  if (isSidechain !== true) return undefined;
  return typeof agentId === 'string' ? `agent-${agentId}` : 'agent';
}

function toTurn(line: JsonObject, hasFinalUsage: boolean, notes: Notes): Turn | undefined {
  const { type, message, content, timestamp: time, isApiErrorMessage, ...rest } = line;
  const { sessionId, uuid, isSidechain, agentId, ...unused } = rest;
  let turn: Turn;
  if (type === 'system' && typeof content === 'string') {
    turn = { message: { role: 'system', content }, time };
  } else if ((type === 'user' || type === 'assistant') && isJsonObject(message)) {
    const usage = hasFinalUsage ? message.usage : undefined;
    const isModelError = isApiErrorMessage === true;
    turn = { message: { role: type, ...message, usage }, time, isModelError };
  } else {
    notes.skipped(type);
    return undefined;
  }
  notes.dropped(unused);
  return turn;
}

export const claudeCode: TranscriptFormat = {
  name: 'Claude Code session log',
  isLog: true,
  recognises: ({ type, sessionId, uuid, message, leafUuid, snapshot }) =>
    INDEX_LINES.includes(type)
      ? (leafUuid ?? snapshot) !== undefined
      : typeof type === 'string' && isJsonObject(message) && (sessionId ?? uuid) !== undefined,

  read({ entries }, notes) {
    const lines = objectsIn(entries);
    // Each block of a reply has a line, and each line repeats the usage so far.
    const lastLineOf = new Map(lines.map((line) => [fieldsIn(line.message).id, line.uuid]));
    const conversations = new Map<string, Conversation>();
    const seen = new Set<string>();
    for (const line of lines) {
      // The SDK's stream spells it the second way.
      const id = line.sessionId ?? line.session_id;
      const agent = agentOf(line);
      const key = JSON.stringify([id, agent]);
      if (line.uuid !== undefined && seen.has(key + line.uuid)) {
        notes.skipped('repeated line');
        continue;
      }
      seen.add(key + line.uuid);
      const replyId = fieldsIn(line.message).id;
      const turn = toTurn(line, !replyId || lastLineOf.get(replyId) === line.uuid, notes);
      if (!turn) continue;
      const conversation = conversations.get(key) ?? { id, agent, turns: [] };
      conversation.turns.push(turn);
      conversations.set(key, conversation);
    }
    return [...conversations.values()];
  },
};
