import { textDigest } from '../protocol/sha256.js';
import type { Conversation } from '../session/conversations.js';
import { type SessionScope, useConversation } from '../session/trace.js';
import { canonicalJson } from './outcomes.js';

/** More than any model asks for in one turn. */
const MAX_TOOL_ENTRIES = 256;
/** Covers an entry's object, its names and its digests. */
const TOOL_ENTRY_BYTES = 320;
/** Some models number their calls anew in each reply: `call_0`, or `functions.wind:0`. */
const COUNTED_ID = /(?:^|[\W_])[a-z]*\d{1,3}$/;

export interface ToolEntry {
  id: unknown;
  name?: unknown;
  /** A digest of the name and arguments, which equal calls share. */
  signature: string;
  state: 'open' | 'running' | 'done';
  /** The span ID of its `tool.called`. */
  span?: string | undefined;
  /** The run of the agent that made it. */
  run: string | undefined;
  /** Set if a hand-off named that agent. */
  agent?: string | undefined;
  /** What the calls of one reply share. */
  reply?: symbol | undefined;
  /** Set if `session.tool` recorded the call itself, perhaps ahead of the reply that asks for it. */
  own?: { at: number; hasRandomId: boolean } | undefined;
  /** Digests of its outcome, in each form that means the same to a model. */
  returned?: string[] | undefined;
  isSent?: boolean;
  /** Its run has called a model since, and so may have given it up. */
  isPassed?: boolean;
}

/** What is known of the call that a run or a result belongs to. */
export type Sought = Pick<ToolEntry, 'id' | 'name' | 'run'> & { signature?: string | undefined };

/** `span` is unset if several calls fit, so that a link would be a guess. */
export interface Found {
  entry: ToolEntry;
  span: string | undefined;
}

export function toolSignature(name: unknown, args: unknown): string {
  const text = canonicalJson(args === '' ? {} : (args ?? {}));
  return text === undefined ? '' : textDigest(`${JSON.stringify(name)}${text}`);
}

function preferring(entries: ToolEntry[], isBetter: (entry: ToolEntry) => boolean): ToolEntry[] {
  return entries.some(isBetter) ? entries.filter(isBetter) : entries;
}

/** The first of the latest reply's, since an earlier reply's may have been given up. */
function latest(entries: ToolEntry[]): ToolEntry | undefined {
  return entries.find(({ reply }) => reply === entries.at(-1)?.reply);
}

/** The tool calls of a conversation, so that each is recorded once, and its outcome names it. */
export class ToolCalls {
  #entries: ToolEntry[] = [];

  get bytes(): number {
    return this.#entries.length * TOOL_ENTRY_BYTES;
  }

  add(entry: ToolEntry): ToolEntry {
    if (this.#entries.push(entry) > MAX_TOOL_ENTRIES) this.#entries.shift();
    return entry;
  }

  forget(entry: ToolEntry): void {
    this.#entries = this.#entries.filter((each) => each !== entry);
  }

  /** Notes that this run calls a model again. */
  pass(run: string | undefined): void {
    for (const entry of this.#entries) entry.isPassed ||= entry.run === run;
  }

  first(isMeant: (entry: ToolEntry) => boolean): ToolEntry | undefined {
    return this.#entries.find(isMeant);
  }

  /** Finds a call by its ID, which models reuse, and so by its arguments too where those are known. */
  withId(sought: Sought, isEligible: (entry: ToolEntry) => boolean): Found | undefined {
    const { id, name, run, signature } = sought;
    // A call with no ID has its name for one, and clients add or drop IDs on the way back.
    const isUnnamed = (entry: ToolEntry) =>
      id !== undefined && entry.name === name && (entry.id === name || id === name);
    const withId = preferring(
      this.#entries.filter((entry) => (entry.id === id || isUnnamed(entry)) && isEligible(entry)),
      (entry) => entry.id === id || id === name,
    );
    // Another run's call is taken only if it is the same call, as when each step has a new handle.
    const fitting = withId.filter(
      (entry) => entry.run === run || entry.signature === (signature ?? entry.signature),
    );
    const unsent = preferring(
      preferring(fitting, (entry) => entry.run === run),
      (entry) => !entry.isSent,
    );
    const same = latest(unsent.filter((entry) => entry.signature === signature));
    if (same) return { entry: same, span: same.span };
    const named = preferring(unsent, (entry) => entry.name === name);
    const entry = latest(named);
    return entry && { entry, span: named.length === 1 ? entry.span : undefined };
  }

  /** The open call that a run of a tool belongs to. With `isStrict`, its ID is not enough. */
  toRun(sought: Sought, isStrict = false): Found | undefined {
    const isOpen = ({ state }: ToolEntry) => state === 'open';
    const isSame = (entry: ToolEntry) => isOpen(entry) && entry.signature === sought.signature;
    const mayBeStale = ({ id, name, isPassed }: ToolEntry) =>
      (id === name || COUNTED_ID.test(String(id))) && (isPassed || name !== sought.name);
    const fits = (entry: ToolEntry) =>
      isStrict || mayBeStale(entry) ? isSame(entry) : isOpen(entry);
    const found = this.withId(sought, fits);
    if (found) return found;
    const entry = latest(preferring(this.#entries.filter(isSame), ({ run }) => run === sought.run));
    return entry && { entry, span: entry.span };
  }
}

export function toolsOf(conversation: Conversation): ToolCalls {
  conversation.tools ??= new ToolCalls();
  return conversation.tools as ToolCalls;
}

export function useTools<Result>(scope: SessionScope, use: (tools: ToolCalls) => Result): Result {
  return useConversation(scope, (conversation) => use(toolsOf(conversation)));
}

/** The call with this ID that has no outcome yet. */
export function unfinishedCall(
  scope: SessionScope,
  id: unknown,
  name?: unknown,
): Found | undefined {
  const sought = { id, name, run: scope.agent?.run };
  return useTools(scope, (tools) => tools.withId(sought, ({ state }) => state !== 'done'));
}
