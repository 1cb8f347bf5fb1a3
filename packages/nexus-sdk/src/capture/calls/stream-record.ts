import { TOOL_SCHEMA } from '../../protocol/ai-events.js';
import type { JsonObject } from '../../protocol/json-object.js';
import { bodyFromValue } from '../parts/call-body.js';
import type { Assembler } from '../providers/assembler.js';
import { chatEvent, type MappedEvent, plainText, withDetails } from '../providers/events.js';
import type { Ending, ModelCall } from './model-call.js';

/** A framework's caller may walk away from a stream and tell nobody, so only silence shows it. */
const SILENT_STREAM_MS = 2000;
/** By then a silent stream is not coming back. */
const ABANDONED_STREAM_MS = 3_600_000;

/** Gathers the frames of a streamed reply, and ends its call with what came. */
export class StreamRecord {
  readonly assembler: Assembler;
  readonly #call: ModelCall;
  #hasFrames = false;
  #silence: ReturnType<typeof setTimeout> | undefined;
  /** How much text was recorded during silences. A whole reply replaces it; a partial one adds to it. */
  #recorded = 0;

  constructor(call: ModelCall) {
    this.#call = call;
    this.assembler = call.api.assemble();
    call.leave = () => this.end({ isAbandoned: true });
  }

  add(frame: JsonObject): void {
    if (this.#call.isOver) return;
    this.#hasFrames = true;
    if (this.#call.faults.guard(() => this.assembler.add(frame))) this.#call.sawOutput();
  }

  /** The caller has what came so far. If it asks for no more, that text is recorded. */
  pause(): void {
    this.resume();
    if (!this.#call.isOver) this.#silence = setTimeout(() => this.writeText(), SILENT_STREAM_MS);
  }

  resume(): void {
    clearTimeout(this.#silence);
  }

  /** Records the text so far, for a stream that may have been left. */
  writeText(): void {
    const call = this.#call;
    this.resume();
    call.partialReply(() => this.#newText(call.api.mapReply(this.assembler.reply())));
    this.#silence = setTimeout(call.leave, ABANDONED_STREAM_MS);
    this.#silence.unref?.();
  }

  end(ending: Ending): void {
    this.resume();
    if (this.#call.isOver) return;
    const assemble = () => bodyFromValue(this.assembler.reply());
    this.#call.end({
      reply: this.#hasFrames ? this.#call.faults.guard(assemble) : undefined,
      isWhole: this.assembler.isComplete(),
      remainder: (events) =>
        this.#recorded === 0
          ? events
          : [...this.#newText(events), ...events.filter(({ schema }) => schema === TOOL_SCHEMA)],
      ...ending,
    });
  }

  #newText(events: MappedEvent[]): MappedEvent[] {
    const text = plainText(events).slice(this.#recorded);
    const messageId = events.find(({ payload }) => payload.message_id)?.payload.message_id;
    this.#recorded += text.length;
    return text ? withDetails('assistant', [chatEvent('assistant', text)], { messageId }) : [];
  }
}
