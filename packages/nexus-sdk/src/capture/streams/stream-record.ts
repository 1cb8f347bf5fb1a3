import { TOOL_SCHEMA } from '../../protocol/ai-events.js';
import type { JsonObject } from '../../protocol/json-object.js';
import type { ModelApi } from '../apis/model-api.js';
import type { Ending, ModelCall } from '../calls/model-call.js';
import { chatEvent, type MappedEvent, plainText, withDetails } from '../mappers/events.js';
import { bodyFromValue } from '../parts/call-body.js';
import type { Assembler } from './assembler.js';

/** A caller may walk away from a stream and tell nobody, so that only silence shows it. */
export const SILENT_STREAM_MS = 2000;

/** A piece of a streamed message, or nothing if it has no text. */
export function textPiece(text: string, messageId: unknown): MappedEvent[] {
  return text === '' ? [] : withDetails('assistant', [chatEvent('assistant', text)], { messageId });
}

/** Gathers the frames of a streamed reply, and ends its call with what came. */
export class StreamRecord {
  readonly assembler: Assembler;
  readonly #call: ModelCall;
  readonly #api: ModelApi;
  #hasFrames = false;
  #isOver = false;
  #silence: ReturnType<typeof setTimeout> | undefined;
  /** How much text was recorded during silences. A whole reply replaces it; a partial one adds to it. */
  #recorded = 0;

  constructor(call: ModelCall, api: ModelApi) {
    this.#call = call;
    this.#api = api;
    this.assembler = api.assemble();
  }

  get isOver(): boolean {
    return this.#isOver;
  }

  add(frame: JsonObject): void {
    if (this.#isOver) return;
    this.#hasFrames = true;
    if (this.#call.faults.guard(() => this.assembler.add(frame))) this.#call.sawOutput();
  }

  /** The caller has what came so far. If it asks for no more, that text is recorded. */
  pause(): void {
    this.resume();
    if (this.#isOver) return;
    const text = () => this.#newText(this.#api.mapReply(this.assembler.reply()));
    this.#silence = setTimeout(() => this.#call.partialReply(text), SILENT_STREAM_MS);
  }

  resume(): void {
    clearTimeout(this.#silence);
  }

  end(ending: Ending): void {
    if (this.#isOver) return;
    this.#isOver = true;
    this.resume();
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
    const text = plainText(events);
    const messageId = events.find(({ payload }) => payload.message_id)?.payload.message_id;
    const piece = textPiece(text.slice(this.#recorded), messageId);
    this.#recorded = text.length;
    return piece;
  }
}
