// Which earlier request a request is to be compared with.

import { isJsonObject, plainText, storedApi, storedTurns } from '@rainlib/nexus-sdk/internal';
import type { CallReader, RebuiltBody } from '../calls/call-reader.js';
import type { CallEvents, CallRow } from '../calls/rebuild-calls.js';
import { compareRequests, type MarkedItem } from './request-changes.js';
import { type CallBody, type Sections, sectionsOf } from './request-sections.js';

/** An agent's side calls, such as a classifier's, may stand between two turns of its conversation. */
const MAX_TRIED_CALLS = 16;
/** How far back the agent's calls are looked for among those of other agents. */
const MAX_PASSED_CALLS = 2000;
/** A reply that a request goes on from is near its end. */
const LAST_MESSAGES = 64;

export interface ComparedRequest {
  request: RebuiltBody;
  sections: Sections<MarkedItem>;
  earlier?: {
    /** Its index among the calls. */
    at: number;
    request: RebuiltBody;
    /** `reply`: the request holds its reply. `kept`: it names turns that the provider keeps. */
    link: 'reply' | 'kept' | 'alike';
  };
}

function linkTo(
  request: CallBody,
  earlier: CallBody,
  reply: CallBody,
): 'reply' | 'kept' | undefined {
  try {
    const [turns, api] = [storedTurns(request.api, request.value), storedApi(reply.api)];
    if (!turns || !api) return undefined;
    const names = [api.summarize(reply.value).id, earlier.value.conversation];
    const ids = names.map((name) => (isJsonObject(name) ? name.id : name));
    if (!turns.resumes && turns.follows != null && ids.includes(turns.follows)) return 'kept';

    const said = api.mapReply(reply.value);
    const [text, callIds] = [plainText(said), said.flatMap(({ payload }) => payload.call_id ?? [])];
    for (let at = turns.length - 1; at >= Math.max(0, turns.length - LAST_MESSAGES); at--) {
      if (!turns.isFromModel(at)) continue;
      const events = turns.events(at, at + 1);
      // A call that had no ID is known by its name, since a framework may have given it one.
      const marks = events.flatMap(({ payload }) => [payload.call_id, payload.name]);
      if (callIds.some((id) => marks.includes(id))) return 'reply';
      // Gemini's chats keep each chunk of a stream as a message.
      const run = turns.events(turns.startOfRun(at, true), at + 1);
      if (text !== '' && [events, run].map(plainText).includes(text)) return 'reply';
    }
  } catch {
    // A body that is partly gone, or of another shape, shows no link.
  }
  return undefined;
}

function isAlike({ system, messages }: Sections<MarkedItem>): boolean {
  const isSame = ({ change }: MarkedItem) => change === 'same';
  return messages.some(isSame) || (system.length > 0 && system.every(isSame));
}

/**
 * The request of `calls[at]`, compared with its agent's last answered request that it goes on from.
 * Failing that, with the last that has its system prompt or one of its messages.
 */
export async function compareWithEarlier(
  reader: CallReader,
  calls: readonly CallEvents[],
  at: number,
): Promise<ComparedRequest> {
  const { ai, requested } = calls[at] as CallEvents & { requested: CallRow };
  const request = await reader.read(requested);
  let alike: ComparedRequest | undefined;
  for (let before = at - 1, tried = 0; before >= Math.max(0, at - MAX_PASSED_CALLS); before--) {
    const call = calls[before] as CallEvents;
    const isOwn =
      call.ai.agent === ai.agent &&
      call.ai.path === ai.path &&
      call.requested?.customerAccountId === requested.customerAccountId;
    if (!isOwn || !call.requested || call.ended?.replay.type !== 'model.completed') continue;
    if (++tried > MAX_TRIED_CALLS) break;
    const old = await reader.read(call.requested);
    const link = linkTo(request, old, await reader.read(call.ended));
    if (!link && alike) continue;
    const sections = compareRequests(request, old);
    const earlier = { at: before, request: old, link: link ?? 'alike' } as const;
    if (link === 'kept') {
      // The earlier messages are left out of the request, and not out of the conversation.
      sections.messages = sectionsOf(request).messages.map((item) => ({
        ...item,
        change: 'new',
      }));
    }
    if (link) return { request, sections, earlier };
    if (isAlike(sections)) alike = { request, sections, earlier };
  }
  return alike ?? { request, sections: compareRequests(request) };
}
