import type { JsonObject } from '@rainlib/nexus-sdk/internal';
import type { UnnamedCalls } from './content.js';
import type { Notes } from './notes.js';
import type { ToolLinks } from './tool-links.js';

/** Messages or log lines that belong together, as a file gives them. */
export interface Source {
  entries: unknown[];
  /** What stands beside the entries, such as `id` and `system`. */
  fields: JsonObject;
}

/** One message, in a shape that capture reads, or with the tool events of `content.ts` in it. */
export interface Turn {
  message: unknown;
  /** As the file spells it. */
  time?: unknown;
  /** Fields for its first event that the file keeps apart from the message, such as `model`. */
  details?: JsonObject;
  /** The message is the text of an error that came in place of the model's reply. */
  isModelError?: boolean;
  /** What a log knows of the results in it that bear no flag of their own. */
  toolFailed?: boolean | undefined;
  /** Which of the conversation's rewinds took it back, from 1. */
  rewind?: number;
  /** The file does not give it as a message, so it has no part in the session's name. */
  isAdded?: boolean;
}

export interface Conversation {
  /** Without one, the session is named after its content. */
  id?: unknown;
  /** An earlier release put it in a session named after its content, or among the main agent's events. */
  formerly?: 'unnamed' | 'in main' | undefined;
  /** A system prompt that is kept beside the messages. */
  system?: unknown;
  /** Used if no turn has a time. */
  time?: unknown;
  /** Set for the work of a sub-agent, which shares its session with other conversations. */
  agent?: string | undefined;
  /** It is known to be a single run of its agent. */
  isOneRun?: boolean;
  /** The ID of the call that started its agent. */
  parentCall?: string | undefined;
  /** In a format that has sub-agents: those that it started, each with the ID of the call. */
  started?: Map<string, string>;
  turns: Turn[];
  /** Shared by the pieces of a conversation that is too long to hold whole. */
  progress?: Progress;
}

/** What the earlier pieces of a conversation came to. */
export interface Progress {
  messages: number;
  events: number;
  time?: string | undefined;
  tools?: ToolLinks;
  /** One was refused, so the places of the later events are not known. */
  hasFailed?: boolean;
}

/** Reads a log a line at a time. Its caller takes turns out of the conversations as they grow. */
export interface LogReader {
  readonly conversations: Conversation[];
  add(line: JsonObject): void;
}

/** For each session of a command's logs so far, the running totals of tokens that it has had. */
export type SeenTotals = Map<unknown, Set<string>>;

/** One way of saving conversations. It has at most one of `translate`, `read` and `openLog`. */
export interface TranscriptFormat {
  name: string;
  /** Whether a message or a log line can only be this format's. One such entry decides. */
  recognises(entry: JsonObject): boolean;
  /** Finds the entries in an object that holds a whole conversation in this format's own way. */
  unwrap?(value: JsonObject): Source | undefined;
  /** For a list of messages. Gives one as a `Turn` has it, or as it is if it needs no change. */
  translate?(message: JsonObject, calls: UnnamedCalls, notes: Notes): unknown;
  /** For any other whole conversation. @throws TypeError that names what is at fault. */
  read?(source: Source, notes: Notes): Conversation;
  /** For a log. It has a line for all kinds of things, so one that is not a message is no fault. */
  openLog?(notes: Notes, totals: SeenTotals): LogReader;
}

/** An `unwrap` for objects that hold a list of entries under one of these names. */
export function listUnder(...names: string[]): (value: JsonObject) => Source | undefined {
  return (value) => {
    const name = names.find((candidate) => Array.isArray(value[candidate]));
    if (name === undefined) return undefined;
    const { [name]: entries, ...fields } = value;
    return { entries: entries as unknown[], fields };
  };
}

/** What was recognised in one file. */
export interface FileSummary {
  file: string;
  formats: Set<string>;
  sessions: Set<string>;
  events: number;
}
