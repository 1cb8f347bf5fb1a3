import { hash } from 'node:crypto';
import { NYLORUN_SCHEMA, stringifyExactJson } from '@rainlib/nexus-replay-view';
import { NexusError, type Span } from '@rainlib/nexus-sdk';
import { isIdentifier, isTimestamp, replaySpanFromText } from '@rainlib/nexus-sdk/internal';
import type { NylorunEvent } from '@rainlib/nexus-sdk/nylorun';
import type { Upload } from '../client/upload.js';
import { BASE_TIME, isBefore } from './message-times.js';
import type { ImportIds } from './session-ids.js';

/** Turns the envelopes of one session, from its first, into replay events. */
export class NylorunCopy {
  /** Envelopes that were stored with a digest in place of a body. */
  withoutBody = 0;
  #latest: string | undefined;

  constructor(
    private readonly upload: Upload,
    private readonly ids: ImportIds,
  ) {}

  async add(envelope: NylorunEvent): Promise<void> {
    const origin = `seq ${envelope.seq}`;
    let span: Span;
    try {
      span = await this.#toSpan(envelope, origin);
    } catch (error) {
      if (!(error instanceof NexusError)) throw error;
      return this.upload.problems.add(origin, error.message, 1);
    }
    const { operationId, customerAccountId, sessionId } = this.ids;
    await this.upload.add({ operationId, customerAccountId, sessionId, span, origin });
  }

  /** Sessions are listed by time, and `seq` is the truth, so a clock that stepped back is held. */
  #timeOf({ time }: NylorunEvent): string {
    if (isTimestamp(time) && !(this.#latest && isBefore(time, this.#latest))) this.#latest = time;
    return this.#latest ?? BASE_TIME;
  }

  async #toSpan(envelope: NylorunEvent, origin: string): Promise<Span> {
    const { seq, type } = envelope;
    const eventId = isIdentifier(envelope.eventId) ? envelope.eventId : `seq-${seq}`;
    const event = {
      sessionId: this.ids.sessionId,
      traceId: this.ids.traceId,
      spanId: this.ids.spanIdOf(eventId),
      eventId,
      sequence: seq + 1,
      occurredAt: this.#timeOf(envelope),
      type,
      schema: NYLORUN_SCHEMA,
    };
    const body = stringifyExactJson(envelope);
    try {
      return replaySpanFromText({ ...event, contentCapture: 'FULL' }, body);
    } catch (error) {
      if (!(error instanceof NexusError && error.reason?.startsWith('payload_'))) throw error;
      this.withoutBody++;
      this.upload.note(`${origin}: imported without its body: ${error.message}`);
      const outputDigest = `sha256:${hash('sha256', body)}`;
      return replaySpanFromText(
        { ...event, contentCapture: 'DIGEST_ONLY', outputDigest },
        undefined,
      );
    }
  }
}
