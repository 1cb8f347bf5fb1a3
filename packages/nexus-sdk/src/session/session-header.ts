import type { AiAttribute } from '../protocol/ai-events.js';
import { isIdentifier, isShortString } from '../protocol/identifiers.js';

export const SESSION_HEADER = 'nexus-session';

/** A `Headers` object, or a plain object such as Node's `request.headers`. */
export type IncomingHeaders =
  | { get(name: string): string | null | undefined }
  | Record<string, string | readonly string[] | undefined>;

interface Named {
  sessionId: string;
  customerAccountId: string;
}

export function writeSessionHeader(session: Named, agent: AiAttribute | undefined): string {
  const { sessionId, customerAccountId } = session;
  const fields = agent
    ? ['2', sessionId, customerAccountId, agent.agent, agent.parent_call, agent.run, agent.parent]
    : ['1', sessionId, customerAccountId, '', ''];
  return fields.map((field = '') => encodeURIComponent(field)).join(';');
}

/** Throws a URIError for a bad escape. The session and the customer are not yet checked. */
export function readSessionHeader(
  headers: IncomingHeaders,
): (Named & { agent?: AiAttribute }) | undefined {
  const value =
    typeof headers.get === 'function'
      ? headers.get(SESSION_HEADER)
      : Object.entries(headers).flatMap(([name, given]) =>
          name.toLowerCase() === SESSION_HEADER ? given : [],
        );
  // Several values join into too many fields.
  if (!/^(?:1(?:;[!-:<-~]*){4}|2(?:;[!-:<-~]*){6})$/.test(String(value))) return undefined;
  const [, sessionId = '', customerAccountId = '', agent, ...links] = String(value)
    .split(';')
    .map(decodeURIComponent);
  if (!agent && !links.some(Boolean)) return { sessionId, customerAccountId };
  if (!isIdentifier(agent) || links.some((link) => link && !isShortString(link))) return undefined;
  const [parent_call, run, parent] = links.map((link) => link || undefined);
  return { sessionId, customerAccountId, agent: { agent, parent_call, run, parent } };
}
