import type { JsonObject } from '@rainlib/nexus-sdk/internal';
import type { Notes } from './notes.js';
import { objectsIn } from './values.js';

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
  /** `model` and `usage`, where the file keeps them apart from the message. */
  details?: JsonObject;
  /** The message is the text of an error that came in place of the model's reply. */
  isModelError?: boolean;
}

export interface Conversation {
  /** Without one, the session is named after its content. */
  id?: unknown;
  /** An earlier release did not read this `id`, and named the session after its content. */
  wasUnnamed?: boolean;
  /** A system prompt that is kept beside the messages. */
  system?: unknown;
  /** Used if no turn has a time. */
  time?: unknown;
  /** Set for the work of a sub-agent, which shares its session with other conversations. */
  agent?: string | undefined;
  turns: Turn[];
  /** Shared by the pieces of a conversation that is too long to hold whole. */
  progress?: Progress;
}

/** What the earlier pieces of a conversation came to. */
export interface Progress {
  messages: number;
  events: number;
  time?: string | undefined;
  /** One was refused, so the places of the later events are not known. */
  hasFailed?: boolean;
}

/** Reads a log a line at a time. Its caller takes turns out of the conversations as they grow. */
export interface LogReader {
  readonly conversations: Conversation[];
  add(line: JsonObject): void;
}

/** One way of saving conversations. */
export interface TranscriptFormat {
  name: string;
  /** Whether a message or a log line can only be this format's. One such entry decides. */
  recognises(entry: JsonObject): boolean;
  /** For a log. It has a line for all kinds of things, so one that is not a message is no fault. */
  openLog?(notes: Notes): LogReader;
  /** Finds the entries in an object that holds a whole conversation in this format's own way. */
  unwrap?(value: JsonObject): Source | undefined;
  /** @throws TypeError that names what is at fault. */
  read(source: Source, notes: Notes): Conversation[];
}

/** The two ways to read a log: by lines, or as a list that holds them all. */
export function logReadBy(
  openLog: (notes: Notes) => LogReader,
): Pick<TranscriptFormat, 'openLog' | 'read'> {
  return {
    openLog,
    read({ entries }, notes) {
      const log = openLog(notes);
      for (const line of objectsIn(entries)) log.add(line);
      return log.conversations;
    },
  };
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
