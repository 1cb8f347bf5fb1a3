import { parseExactJson } from '@rainlib/nexus-replay-view';
import { isIdentifier, MAX_IDENTIFIER_BYTES, textRule } from '@rainlib/nexus-sdk/internal';
import { NylorunClient, type NylorunEvent, type NylorunSession } from '@rainlib/nexus-sdk/nylorun';
import type { Command } from 'commander';
import {
  addClientOptions,
  type ClientFlags,
  connect,
  customerOption,
  sessionOption,
} from '../client/connect.js';
import { Upload } from '../client/upload.js';
import { NylorunCopy } from '../import/nylorun-events.js';
import { importIds } from '../import/session-ids.js';
import { envOption, jsonOption } from '../options.js';
import { describeFailure } from '../output.js';

interface NylorunFlags extends ClientFlags {
  nylorunUrl: string;
  nylorunKey: string;
  subject?: string;
  scopes: string;
  session?: string;
  customer?: string;
  follow?: boolean;
  json?: boolean;
}

/** Two servers are involved, so a failure says which. What was read before it is still stored. */
async function* reporting(
  events: AsyncIterable<NylorunEvent>,
  upload: Upload,
): AsyncGenerator<NylorunEvent, boolean> {
  try {
    yield* events;
    return true;
  } catch (error) {
    upload.problems.add('Nylorun', describeFailure(error));
    return false;
  }
}

async function followSession(
  source: NylorunSession,
  cursor: string | undefined,
  copy: NylorunCopy,
  upload: Upload,
): Promise<void> {
  const stop = new AbortController();
  const abort = (): void => stop.abort();
  process.once('SIGINT', abort).once('SIGTERM', abort);
  upload.note('Following the session; Ctrl-C stops.');
  let lastReason = '';
  const events = source.follow({
    cursor,
    signal: stop.signal,
    onReconnect({ message }) {
      if (message !== lastReason) upload.note(`Nylorun: ${message}; reconnecting`);
      lastReason = message;
    },
  });
  for await (const envelope of reporting(events, upload)) {
    lastReason = '';
    await copy.add(envelope);
    await upload.settle();
  }
}

async function importSession(sourceId: string, flags: NylorunFlags): Promise<void> {
  const { session: sessionId = sourceId, customer: customerAccountId = '', subject } = flags;
  if (!isIdentifier(sessionId)) {
    throw new Error(
      `a Nexus session ID ${textRule(MAX_IDENTIFIER_BYTES)}; give one with --session`,
    );
  }
  const source = new NylorunClient({
    baseUrl: flags.nylorunUrl,
    apiKey: flags.nylorunKey,
    parseJson: parseExactJson,
    ...(subject !== undefined && { subject, scopes: flags.scopes }),
  }).session(sourceId);
  const upload = new Upload(connect(flags));
  await upload.checkServer();
  const copy = new NylorunCopy(upload, importIds('nylorun', { sessionId, customerAccountId }));

  let cursor: string | undefined;
  const history = reporting(source.items(), upload);
  let next = await history.next();
  for (; !next.done; next = await history.next()) {
    cursor = next.value.cursor;
    await copy.add(next.value);
  }
  if (flags.follow && next.value) {
    await upload.settle();
    await followSession(source, cursor, copy, upload);
  }
  await upload.finish(flags.json, { without_body: copy.withoutBody });
}

export function addNylorunCommand(program: Command): void {
  const nylorun = program.command('nylorun').description('work with a Nylorun runtime');
  addClientOptions(nylorun.command('import'))
    .description('copy a Nylorun session in; a second run adds only what is new')
    .argument('<session>', "the session's ID in Nylorun")
    .addOption(envOption('--nylorun-url <url>', 'the Nylorun runtime').makeOptionMandatory())
    .addOption(envOption('--nylorun-key <key>', 'a key or token for it').makeOptionMandatory())
    .addOption(envOption('--subject <id>', 'the person that the key acts for'))
    .addOption(
      envOption('--scopes <list>', "the subject's scopes, with spaces between").default(
        'sessions:own',
      ),
    )
    .addOption(sessionOption('store it under this session ID'))
    .addOption(customerOption('the customer that the session belongs to'))
    .option('--follow', 'go on copying new events until interrupted')
    .addOption(jsonOption())
    .action(importSession);
}
