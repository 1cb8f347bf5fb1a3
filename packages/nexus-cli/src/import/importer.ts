import { hash } from 'node:crypto';
import { entryOf, type JsonObject } from '@rainlib/nexus-sdk/internal';
import type { EventSink } from '../client/upload.js';
import { describeFailure } from '../output.js';
import { type Draft, draftEvents, type ImportFlags } from './conversation.js';
import type { EarlierImports } from './earlier-imports.js';
import { EXPORT_FORMAT_NAME, exportedEvent } from './exports.js';
import type { FileSummary, SeenTotals } from './format.js';
import { startNamedBeside } from './formats/claude-code.js';
import { Notes } from './notes.js';
import { OTLP_FORMAT_NAME, OtlpImport } from './otlp.js';
import { readFile, type Transcript } from './read-file.js';
import { MAX_HELD_WEIGHT, tooHeavy } from './read-values.js';
import { Traces } from './traces.js';

/** Enough of a hash to tell two events apart, and little enough to keep one for every event. */
const DIGEST_LENGTH = 8;

/** Some megabytes of a log: far more than lies between a reply and the line that has its usage. */
const PIECE_WEIGHT = Math.min(80_000_000, MAX_HELD_WEIGHT / 4);

/** Of an OTLP request's weight, what stays once it has been read. */
const OTLP_KEPT_SHARE = 0.6;
/** What is kept to know a session or an event again. A log also keeps the IDs of its lines. */
const KEPT_BYTES = { session: 400, event: DIGEST_LENGTH, logEvent: 200 };

interface OpenFile extends FileSummary {
  notes: Notes;
  /** The sub-agent whose log this is, and the call that started it. */
  start: { agent: string; callId: string } | undefined;
}

/** Turns files into events. What is wrong with one line never stops the lines after it. */
export class Importer {
  /** Where each conversation was first met, with a digest of each of its events. */
  readonly #seen = new Map<string, { place: string; digests: string }>();
  readonly #totals: SeenTotals = new Map();
  readonly #traces: Traces;
  /** With `--session`, conversations wait until they are known to be of one session. */
  readonly #held: Draft[] = [];
  readonly #otlp: OtlpImport;
  /** Of all that stays until every file has been read. */
  #keptWeight = 0;

  constructor(
    private readonly sink: EventSink,
    earlier: EarlierImports,
    private readonly flags: ImportFlags,
    private readonly limits = { heldWeight: MAX_HELD_WEIGHT, pieceWeight: PIECE_WEIGHT },
  ) {
    this.#traces = new Traces(earlier, sink.problems, flags.customer ?? '');
    this.#otlp = new OtlpImport(sink, earlier);
  }

  async importFiles(files: readonly string[]): Promise<FileSummary[]> {
    const summaries: FileSummary[] = [];
    for (const file of files) summaries.push(await this.#importFile(file));
    for (const draft of this.#held) await this.#upload(draft);
    await this.#traces.finish();
    await this.#otlp.finish(this.flags);
    return summaries;
  }

  async #importFile(path: string): Promise<FileSummary> {
    const name = path === '-' ? 'standard input' : path;
    const notes = new Notes();
    const file: OpenFile = {
      file: name,
      formats: new Set(),
      sessions: new Set(),
      events: 0,
      notes,
      start: await startNamedBeside(path),
    };
    const { heldWeight, pieceWeight } = this.limits;
    const reading = {
      notes,
      totals: this.#totals,
      room: () => heldWeight - this.#keptWeight,
      pieceWeight: this.flags.session === undefined ? pieceWeight : Number.POSITIVE_INFINITY,
    };
    for await (const record of readFile(path, reading)) {
      const line = record.line === 0 ? name : `${name}: line ${record.line}`;
      const place = record.item ? `${line}: item ${record.item}` : line;
      if ('problem' in record) this.sink.problems.add(place, record.problem);
      else if ('exported' in record) await this.#importExported(record.exported, place, file);
      else if ('otlp' in record) this.#gatherOtlp(record.otlp, record.weight ?? 0, place, file);
      else await this.#importTranscript(record, place, file);
    }
    for (const sentence of notes.sentences()) this.sink.note(`${name} ${sentence}`);
    return file;
  }

  #keep(weight: number, what: string, advice: string): void {
    this.#keptWeight += weight;
    // With room to spare, so that it is this that stops the import, and not the next line's size.
    if (this.#keptWeight > this.limits.heldWeight * 0.8) throw tooHeavy(what, advice);
  }

  #count(file: OpenFile, place: string, sessionId: string, events: number, each: number): void {
    const weight = events * each + (file.sessions.has(sessionId) ? 0 : KEPT_BYTES.session);
    this.#keep(weight, `${place}: the rest of the input`, 'import it with another command');
    file.sessions.add(sessionId);
    file.events += events;
  }

  /** Gives what `read` gives, or reports the fault that it found in the input. */
  #attempt<T>(place: string, read: () => T): T | undefined {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof TypeError)) throw error;
      this.sink.problems.add(place, error.message);
      return undefined;
    }
  }

  async #importTranscript(record: Transcript, place: string, file: OpenFile): Promise<void> {
    file.formats.add(record.format.name);
    const conversations = this.#attempt(place, record.read);
    if (conversations?.length === 0) file.notes.add('has no messages');
    for (const conversation of conversations ?? []) {
      const { progress } = conversation;
      if (progress?.hasFailed) continue;
      if (file.start?.agent === conversation.agent) conversation.parentCall ??= file.start?.callId;
      const after = progress?.messages ? `: after message ${progress.messages}` : '';
      const draft = this.#attempt(place + after, () =>
        draftEvents(conversation, place, this.flags, file.notes),
      );
      const isTaken = draft && (await this.#take(draft, file));
      if (!isTaken && progress) progress.hasFailed = true;
    }
  }

  async #take(draft: Draft, file: OpenFile): Promise<boolean> {
    const { id, agent, place, sessionId, events, progress } = draft;
    const each = progress ? KEPT_BYTES.logEvent : KEPT_BYTES.event;
    this.#count(file, place, sessionId, events.length, each);
    if (this.flags.session === undefined) return this.#upload(draft);
    // A session's sub-agents may come with it.
    if (this.#held.some((other) => other.id !== id || other.agent === agent)) {
      throw new Error(
        `${place}: --session names one conversation, and this is a second; nothing was stored`,
      );
    }
    this.#held.push(draft);
    return true;
  }

  /** A log may hold one conversation several times as it grows, but two must not share a session. */
  async #upload(draft: Draft): Promise<boolean> {
    const { place } = draft;
    const digests = draft.events
      .map(({ body }) => hash('sha256', body, 'base64').slice(0, DIGEST_LENGTH))
      .join('');
    const key = JSON.stringify([draft.sessionId, draft.agent]);
    const earlier = entryOf(this.#seen, key, () => ({ place, digests: '' }));
    const known = earlier.digests.slice(draft.offset * DIGEST_LENGTH);
    if (!digests.startsWith(known) && !known.startsWith(digests)) {
      const reason = `has the "id" of a different conversation (${earlier.place})`;
      this.sink.problems.add(place, reason, draft.events.length);
      return false;
    }
    earlier.digests += digests.slice(known.length);

    await this.#traces.add(draft);
    return true;
  }

  #gatherOtlp(otlp: unknown, weight: number, place: string, file: OpenFile): void {
    file.formats.add(OTLP_FORMAT_NAME);
    const what = `${place}: no trace was stored, because the OTLP requests`;
    this.#keep(weight * OTLP_KEPT_SHARE, what, "send them to the server's OTLP route");
    this.#otlp.add(otlp, place, file);
  }

  async #importExported(line: JsonObject, origin: string, file: OpenFile): Promise<void> {
    if (this.flags.session !== undefined) {
      throw new Error(
        `${origin}: --session cannot rename an export, whose events name their session`,
      );
    }
    file.formats.add(EXPORT_FORMAT_NAME);
    let event: ReturnType<typeof exportedEvent>;
    try {
      event = exportedEvent(line);
    } catch (error) {
      return this.sink.problems.add(origin, describeFailure(error), 1);
    }
    this.#count(file, origin, event.sessionId, 1, 0);
    const customerAccountId = this.flags.customer ?? event.customerAccountId;
    await this.sink.add({ ...event, customerAccountId, origin });
  }
}
