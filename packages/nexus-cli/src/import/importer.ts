import { hash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { decodeExportLine } from '@rainlib/nexus-replay-view';
import {
  checkSpan,
  isOperationId,
  isShortString,
  type JsonObject,
} from '@rainlib/nexus-sdk/internal';
import type { Upload, UploadEvent } from '../client/upload.js';
import { describeFailure } from '../failure.js';
import { type Draft, draftEvents, type ImportFlags, uploadDraft } from './conversation.js';
import { type Conversation, type ImportRecord, readRecords } from './read-records.js';
import { readValues } from './read-values.js';

/** Enough of a hash to tell two events apart, and little enough to keep one for every event. */
const PRINT_LENGTH = 8;

const FILE_FAULTS = new Map<unknown, string>([
  ['ENOENT', 'no such file'],
  ['EISDIR', 'is a folder; name the files in it'],
  ['EACCES', 'may not be read'],
]);

/** The records of a file. A fault that ends the reading comes last, as a problem with no line. */
async function* recordsOf(file: string): AsyncGenerator<ImportRecord> {
  try {
    yield* readRecords(readValues(file === '-' ? process.stdin : createReadStream(file)));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    yield { line: 0, problem: FILE_FAULTS.get(code) ?? describeFailure(error) };
  }
}

/** Turns files into events. What is wrong with one line never stops the lines after it. */
export class Importer {
  /** Where each session was first met, with a print of its events. */
  readonly #seen = new Map<string, { place: string; prints: string }>();
  /** With `--session`, the conversation waits until it is known to be the only one. */
  #held: { draft: Draft; place: string } | undefined;

  constructor(
    private readonly upload: Upload,
    private readonly flags: ImportFlags,
  ) {}

  async importFiles(files: readonly string[]): Promise<void> {
    for (const file of files) await this.#importFile(file);
    if (this.#held) await this.#upload(this.#held.draft, this.#held.place);
  }

  async #importFile(file: string): Promise<void> {
    const name = file === '-' ? 'standard input' : file;
    const notes = new Set<string>();
    let isEmpty = true;
    for await (const record of recordsOf(file)) {
      isEmpty = false;
      const place = record.line === 0 ? name : `${name}: line ${record.line}`;
      if ('problem' in record) this.upload.problem(`${place}: ${record.problem}`);
      else if ('exported' in record) await this.#importExported(record.exported, place);
      else
        await this.#importConversation(
          record,
          record.item ? `${place}: item ${record.item}` : place,
          notes,
        );
    }
    if (isEmpty) this.upload.problem(`${name}: is empty`);
    for (const note of notes) this.upload.note(`${name} ${note}`);
  }

  async #importConversation(
    record: Conversation,
    place: string,
    notes: Set<string>,
  ): Promise<void> {
    let draft: Draft;
    try {
      draft = draftEvents(record, this.flags, notes);
    } catch (error) {
      if (!(error instanceof TypeError)) throw error;
      return this.upload.problem(`${place}: ${error.message}`);
    }
    if (this.flags.session === undefined) return this.#upload(draft, place);
    if (this.#held) {
      throw new Error(
        `${place}: --session names one conversation, and this is a second; nothing was stored`,
      );
    }
    this.#held = { draft, place };
  }

  /** A log may hold one conversation several times as it grows, but two must not share a session. */
  async #upload(draft: Draft, place: string): Promise<void> {
    const prints = draft.events
      .map(({ body }) => hash('sha256', body, 'base64').slice(0, PRINT_LENGTH))
      .join('');
    const earlier = this.#seen.get(draft.sessionId) ?? { place, prints };
    if (prints.startsWith(earlier.prints)) this.#seen.set(draft.sessionId, { ...earlier, prints });
    else if (!earlier.prints.startsWith(prints)) {
      const problem = `${place}: has the "id" of a different conversation (${earlier.place})`;
      return this.upload.problem(problem, draft.events.length);
    }
    await uploadDraft(this.upload, draft, this.flags.customer ?? '', place);
  }

  async #importExported(line: JsonObject, origin: string): Promise<void> {
    if (this.flags.session !== undefined) {
      throw new Error(
        `${origin}: --session cannot rename an export, whose events name their session`,
      );
    }
    let event: UploadEvent;
    try {
      const { operationId, customerAccountId, span: given } = decodeExportLine(line);
      if (!isOperationId(operationId)) throw new TypeError('"operation_id" is not a valid ID');
      if (customerAccountId && !isShortString(customerAccountId)) {
        throw new TypeError('"customer_account_id" is not a valid ID');
      }
      const { span, replay } = checkSpan(given);
      if (!replay) throw new TypeError('"span" is not a replay event');
      const customer = this.flags.customer ?? customerAccountId;
      event = {
        operationId,
        customerAccountId: customer,
        sessionId: replay.sessionId,
        span,
        origin,
      };
    } catch (error) {
      return this.upload.problem(`${origin}: ${describeFailure(error)}`, 1);
    }
    await this.upload.add(event);
  }
}
