// The argument of the commands that read one session: its ID, or an export that holds it.

import { statSync } from 'node:fs';
import type { SessionContent } from '@rainlib/nexus-sdk';
import { type Command, Option } from 'commander';
import { addClientOptions, type ClientFlags, connect, customerOption } from '../client/connect.js';
import { SessionReader } from '../client/read-session.js';
import { type ExportFilter, readExport } from '../import/exports.js';
import { describeFailure } from '../output.js';

export interface SessionFlags extends ClientFlags, ExportFilter {}

export function addSessionOptions(command: Command): Command {
  return addClientOptions(command)
    .addOption(customerOption("only this customer's events"))
    .addOption(
      new Option('--session <id>', 'the session to read, of an export that holds several'),
    );
}

export function isFile(name: string): boolean {
  try {
    return name === '-' || !statSync(name).isDirectory();
  } catch {
    return false;
  }
}

export function readerOf(sessionId: string, flags: SessionFlags): SessionReader {
  try {
    return new SessionReader(connect(flags), sessionId, { customerAccountId: flags.customer });
  } catch (error) {
    const cause = describeFailure(error);
    throw new Error(`no file is named ${JSON.stringify(sessionId)}, and for a session, ${cause}`);
  }
}

/** A session's events in replay order, a page at a time. */
export type Pages = AsyncIterable<SessionContent[]> | Iterable<SessionContent[]>;

export async function openSession(
  name: string,
  flags: SessionFlags,
): Promise<{ sessionId: string; pages: Pages }> {
  if (!isFile(name)) return { sessionId: name, pages: readerOf(name, flags).pages() };
  const events = await readExport(name, flags);
  return { sessionId: (events[0] as SessionContent).replay.sessionId, pages: [events] };
}

export async function readSession(name: string, flags: SessionFlags): Promise<SessionContent[]> {
  const events: SessionContent[] = [];
  for await (const page of (await openSession(name, flags)).pages) {
    for (const event of page) events.push(event);
  }
  return events;
}
