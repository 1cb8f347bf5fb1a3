import { BinaryReader } from '@bufbuild/protobuf/wire';
import { Code, ConnectError } from '@connectrpc/connect';
import { MAX_BATCH_ITEMS, MAX_MESSAGE_BYTES } from '@rainlib/nexus-sdk/internal';
import { GrowingBuffer, type Reservation } from '../core/load/byte-budget.js';
import { Refusal } from '../core/refusal.js';

/**
 * Cuts a message down to one item more than a batch may have, which is then refused in the usual
 * way. Decoding all of them first could build two million objects from 4 MiB.
 * @throws Error if the message does not parse.
 */
export function capItems(message: Uint8Array, itemsField: number): Uint8Array {
  const reader = new BinaryReader(message);
  const kept = new GrowingBuffer();
  let items = 0;
  let keptUntil = 0;
  while (reader.pos < reader.len) {
    const start = reader.pos;
    const [field, wireType] = reader.tag();
    reader.skip(wireType, field);
    if (field !== itemsField || ++items <= MAX_BATCH_ITEMS + 1) continue;
    if (start > keptUntil) kept.append(message.subarray(keptUntil, start));
    keptUntil = reader.pos;
  }
  if (keptUntil === 0) return message;
  kept.append(message.subarray(keptUntil));
  return kept.bytes;
}

/** A message is preceded by a byte of flags and its length in four. */
const PREFIX_BYTES = 5;

export interface InflowOptions {
  reservation: Reservation;
  timeoutMs: number;
  stopping: AbortSignal;
  /** The number of the field that holds this method's items. */
  itemsField: number;
}

/** The size of the message that `bytes` begin, with its prefix, as far as that is known. */
function expectedSize(bytes: Buffer): number {
  if (bytes.length < PREFIX_BYTES) return PREFIX_BYTES;
  const size = bytes.readUInt32BE(1);
  if (size <= MAX_MESSAGE_BYTES) return PREFIX_BYTES + size;
  throw new ConnectError(`the message is over ${MAX_MESSAGE_BYTES} bytes`, Code.ResourceExhausted);
}

/**
 * Gathers the bytes of one call into whole messages. A stream may idle between messages, but one that
 * has begun counts against the key's share of memory and has a deadline, as a REST body does.
 */
export class Inflow {
  #deadline: NodeJS.Timeout | undefined;
  #interrupt: (refusal: Refusal) => void = () => {};

  constructor(private readonly options: InflowOptions) {}

  async *read(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    const iterator = chunks[Symbol.asyncIterator]();
    const pending = new GrowingBuffer();
    for (let next = await this.#next(iterator); !next.done; next = await this.#next(iterator)) {
      for (let rest = next.value; rest.length > 0; ) {
        const piece = rest.subarray(0, expectedSize(pending.bytes) - pending.length);
        rest = rest.subarray(piece.length);
        this.#count(piece.length);
        pending.append(piece);
        if (pending.length === expectedSize(pending.bytes)) yield this.#finish(pending.take());
      }
    }
    // The protocol's own reader says that it was cut short.
    if (pending.length > 0) yield pending.take();
  }

  /** Frees the bytes of the message that has been answered. */
  release(): void {
    this.#stopClock();
    this.options.reservation.release();
  }

  #count(bytes: number): void {
    this.options.reservation.take(bytes);
    this.#deadline ??= setTimeout(() => {
      this.#interrupt(new Refusal('UNAVAILABLE', 'the message took too long to arrive'));
    }, this.options.timeoutMs);
  }

  #stopClock(): void {
    clearTimeout(this.#deadline);
    this.#deadline = undefined;
  }

  #finish(envelope: Buffer): Uint8Array {
    this.#stopClock();
    const message = envelope.subarray(PREFIX_BYTES);
    // A flag means compression, which is refused without decoding.
    if (envelope[0] !== 0) return envelope;
    try {
      const capped = capItems(message, this.options.itemsField);
      if (capped === message) return envelope;
      envelope.writeUInt32BE(capped.length, 1);
      return Buffer.concat([envelope.subarray(0, PREFIX_BYTES), capped]);
    } catch {
      throw new ConnectError('the message does not parse', Code.Internal);
    }
  }

  async #next(iterator: AsyncIterator<Uint8Array>): Promise<IteratorResult<Uint8Array>> {
    const { stopping } = this.options;
    const stop = () => this.#interrupt(new Refusal('UNAVAILABLE', 'the server is shutting down'));
    const next = new Promise<IteratorResult<Uint8Array>>((resolve, reject) => {
      this.#interrupt = reject;
      if (stopping.aborted) stop();
      else iterator.next().then(resolve, reject);
    });
    stopping.addEventListener('abort', stop);
    return next.finally(() => stopping.removeEventListener('abort', stop));
  }
}
