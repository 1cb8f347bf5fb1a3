import { parseExactJson, stringifyExactJson } from '@rainlib/nexus-replay-view';
import type { Command } from 'commander';
import { addClientOptions, type ClientFlags, connect, customerOption } from '../client/connect.js';
import { count } from '../client/progress.js';
import { type EventWithBody, readSession } from '../client/read-session.js';
import { transcriptLines } from '../client/transcript.js';
import { jsonOption } from '../options.js';
import { inert, printLine } from '../output.js';

interface ShowFlags extends ClientFlags {
  customer?: string;
  json?: boolean;
}

function toJson({ event, text, missing }: EventWithBody): object {
  const { eventId, sequence, type, schema } = event.replay;
  return {
    event_id: eventId,
    sequence,
    occurred_at: event.startedAt,
    type,
    schema,
    payload: text === undefined ? undefined : parseExactJson(text),
    no_body: missing,
  };
}

async function showSession(sessionId: string, flags: ShowFlags): Promise<void> {
  const events: EventWithBody[] = [];
  for await (const event of readSession(connect(flags), sessionId, flags.customer))
    events.push(event);
  if (flags.json) {
    return printLine(
      inert(stringifyExactJson({ session_id: sessionId, events: events.map(toJson) })),
    );
  }
  await printLine(inert(`Session ${sessionId}: ${count(events.length, 'event')}`));
  for (const line of transcriptLines(events)) await printLine(line);
}

export function addShowCommand(program: Command): void {
  addClientOptions(program.command('show'))
    .description('print a session as a readable transcript')
    .argument('<session>', 'the session ID')
    .addOption(customerOption("only this customer's events"))
    .addOption(jsonOption())
    .action(showSession);
}
