import { displayJson, parseExactJson } from '@rainlib/nexus-replay-view';
import type { SessionContent } from '@rainlib/nexus-sdk';
import { type Command, Option } from 'commander';
import { addClientOptions, type ClientFlags, connect, customerOption } from '../client/connect.js';
import { count } from '../client/progress.js';
import { SessionReader } from '../client/read-session.js';
import { jsonOption } from '../options.js';
import { inert, printJsonList, printLine } from '../output.js';
import { followSession, LiveTranscript } from '../show/follow.js';
import { showRequests } from '../show/requests.js';
import { type ShownStep, toShownStep, transcriptBlocks } from '../show/transcript.js';

interface ShowFlags extends ClientFlags {
  customer?: string;
  json?: boolean;
  follow?: boolean;
  requests?: boolean;
}

function eventJson(event: SessionContent): string {
  const { eventId, sequence, type, schema } = event.replay;
  return displayJson({
    event_id: eventId,
    sequence,
    occurred_at: event.startedAt,
    type,
    schema,
    customer_account_id: event.customerAccountId,
    ai: event.ai && JSON.parse(event.attributesJson)['nexus.ai'],
    payload: event.text === undefined ? undefined : parseExactJson(event.text),
    no_body: event.contentUnavailable,
  });
}

async function* eventsJson(session: SessionReader): AsyncGenerator<string> {
  for await (const events of session.pages()) yield* events.map(eventJson);
}

async function showTranscript(sessionId: string, session: SessionReader): Promise<void> {
  const steps: ShownStep[] = [];
  for await (const events of session.pages()) steps.push(...events.map(toShownStep));
  await printLine(inert(`Session ${sessionId}: ${count(steps.length, 'event')}`));
  for (const { lines } of transcriptBlocks(steps)) await printLine(lines.join('\n'));
}

async function follow(session: SessionReader, json: boolean | undefined): Promise<void> {
  const transcript = new LiveTranscript();
  for await (const events of followSession(session)) {
    if (json) for (const event of events) await printLine(inert(eventJson(event)));
    else if (events.length > 0) transcript.add(events);
    else for (const line of transcript.takeLines()) await printLine(line);
  }
}

async function showSession(sessionId: string, flags: ShowFlags): Promise<void> {
  const scope = { customerAccountId: flags.customer };
  const session = new SessionReader(connect(flags), sessionId, scope);
  if (flags.requests) return showRequests(sessionId, session, flags.json);
  if (flags.follow) return follow(session, flags.json);
  if (flags.json) return printJsonList({ session_id: sessionId }, 'events', eventsJson(session));
  return showTranscript(sessionId, session);
}

export function addShowCommand(program: Command): void {
  const requests = new Option('--requests', 'print each model call whole: its request and reply');
  addClientOptions(program.command('show'))
    .description('print a session as a readable transcript')
    .argument('<session>', 'the session ID')
    .addOption(customerOption("only this customer's events"))
    .addOption(requests.conflicts('follow'))
    .option('--follow', 'go on printing events as they arrive, until Ctrl-C')
    .addOption(jsonOption())
    .action(showSession);
}
