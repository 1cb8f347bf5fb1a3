import { parseObject } from '../../capture/parts/call-body.js';
import { captureFetch } from '../../capture/tap/clients.js';
import { type FetchArguments, readRequest, requestText } from '../../capture/tap/fetch-request.js';
import { NexusError } from '../../protocol/errors.js';
import { applyEdit, editsBetween } from '../../protocol/json-edits.js';
import type { JsonObject } from '../../protocol/json-object.js';
import type { TapeCall, TapeStep, TapeTool } from '../../protocol/tape-file.js';
import { toJsonValue } from '../../protocol/to-json-value.js';
import type { Session } from '../../recorder/session.js';
import { type Block, currentBlock, runBlock } from '../../session/blocks.js';
import type { ToolRun } from '../../session/events.js';
import type { TapePlayer } from '../../session/host.js';
import { SCOPE } from '../../session/trace.js';
import { parsed } from '../../tools/outcomes.js';
import { invalidConfig } from '../../transport/settings.js';
import { bothSides, describeDifference, Matcher, nearest } from './matcher.js';
import { chunksOf, inFormOf, outcomeOf, refusal, respond } from './serve.js';

export interface LiveOptions {
  /** What reaches the real model. */
  fetch: typeof fetch;
  /** Where the real calls are recorded. */
  session?: Session | undefined;
  /** The number of the first real call. The tape answers those before it, even if they differ. */
  from?: number | undefined;
}

export interface TapeOptions {
  /** What may vary: JSON pointers, in which `*` is any one key, and patterns of text. */
  ignore?: readonly (string | RegExp)[] | undefined;
  /** With `order`, the replies come in their order, whatever was sent. */
  match?: 'equal' | 'order' | undefined;
  /** The tools that really run. */
  runTools?: readonly string[] | undefined;
  /** Asks the real model, from the first difference on. */
  live?: LiveOptions | undefined;
}

export interface Sent {
  path: string;
  body: JsonObject;
}

function pathOf(url: string): string {
  const path = URL.canParse(url, 'http://host') ? new URL(url, 'http://host').pathname : '';
  try {
    return decodeURIComponent(path).replace(/\/$/, '');
  } catch {
    return path;
  }
}

/** A text that holds JSON stands for that value, and no arguments for an empty object. */
function argumentsOf({ arguments: given }: Pick<ToolRun, 'arguments'>): JsonObject {
  return { arguments: parsed(given === '' ? {} : (given ?? {})) };
}

function checkOptions({ match = 'equal', runTools = [], live }: TapeOptions): void {
  if (match !== 'equal' && match !== 'order')
    throw invalidConfig('match', 'must be equal or order');
  if (!Array.isArray(runTools)) throw invalidConfig('runTools', 'must be a list of names');
  if (live && typeof live.fetch !== 'function') throw invalidConfig('live', 'needs the real fetch');
  if (live?.from !== undefined && !(Number.isInteger(live.from) && live.from >= 1)) {
    throw invalidConfig('live.from', 'must be the number of a call');
  }
}

/** A message goes to a terminal, which would obey these. */
const CONTROLS = /(?!\n)[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu;

function mismatch(reason: string, message: string): NexusError {
  const spell = (mark: string) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return new NexusError('TAPE_MISMATCH', message.replace(CONTROLS, spell), { reason });
}

function first<Step>(steps: Iterable<Step>, fits: (step: Step) => boolean): Step | undefined {
  for (const step of steps) if (fits(step)) return step;
  return undefined;
}

/** Decides which step of a tape answers each request and each tool. */
export class Player implements TapePlayer {
  readonly requests: JsonObject[] = [];
  /** What the calls that differed are to become, while the tape is being updated. */
  readonly updates = new Map<TapeCall, Sent>();
  readonly #options: TapeOptions;
  readonly #isUpdating: boolean;
  readonly #matcher: Matcher;
  /** The steps that may still be taken, oldest first. */
  readonly #unused = new Set<TapeCall | TapeTool>();
  readonly #retrievable: TapeCall[] = [];
  #failure: NexusError | undefined;
  #isLive = false;

  constructor(steps: TapeStep[], options: TapeOptions, isUpdating: boolean) {
    checkOptions(options);
    this.#options = options;
    this.#isUpdating = isUpdating && !options.live;
    this.#matcher = new Matcher(options.ignore ?? []);
    const running = new Set<number | undefined>([undefined]);
    for (const step of steps) {
      // A stream that is damaged should show now, and not inside a client.
      if ('call' in step) chunksOf(step);
      if ('user' in step || !running.has(step.within)) continue;
      this.#unused.add(step);
      if ('tool' in step && options.runTools?.includes(step.name)) running.add(step.tool);
    }
  }

  readonly fetch: typeof fetch = async (...given) => {
    const { method, url, signal } = readRequest(given);
    signal?.throwIfAborted();
    const path = pathOf(url);
    const again = this.#retrievable.find(({ reply }) => path.endsWith(reply.retrieval as string));
    if (again) return respond(again, signal);
    const body = parseObject(await requestText(given));
    const absent = `${method} ${path} is not on the tape`;
    const call = body ? this.#take({ path, body }, absent) : absent;
    if (typeof call !== 'string') return respond(call, signal);
    const { live } = this.#options;
    return live ? this.#sendLive(live, given) : refusal(this.#fail('request', call).message);
  };

  tool(run: ToolRun): { outcome: unknown } | undefined {
    const { name } = run;
    const sent = argumentsOf({ arguments: toJsonValue(run.arguments) });
    const named = [...this.#unused]
      .filter((step) => 'tool' in step)
      .filter((tool) => tool.name === name);
    const isEqual = (tool: TapeTool) => !this.#matcher.compare(argumentsOf(tool), sent);
    const taken =
      named.find((tool) => tool.id && tool.id === run.callId && isEqual(tool)) ??
      named.find(isEqual);
    if (taken) this.#unused.delete(taken);
    const near = taken ?? nearest(named, argumentsOf, sent);
    const mayRun = taken || !near || this.#isLive;
    if (mayRun && this.#options.runTools?.includes(name)) return undefined;
    if (taken && ('result' in taken || 'error' in taken)) {
      return { outcome: inFormOf(taken.returns, () => outcomeOf(taken)) };
    }
    const difference = near && this.#matcher.compare(argumentsOf(near), sent);
    let message = `the tool ${name} is not on the tape, or not this often`;
    if (near) {
      const step = `tool ${near.tool}, ${name}`;
      message = difference
        ? describeDifference(step, difference)
        : `${step}: the tape has no outcome for it, so name it among the tools to run`;
    }
    const failure = this.#fail('tool', message);
    const outcome = inFormOf(near?.returns, () => {
      throw failure;
    });
    return { outcome };
  }

  verify(): void {
    if (this.#failure) throw this.#failure;
    const unused = first(this.#unused, (step) => !step.optional);
    if (!unused || this.#isLive) return;
    let message =
      'call' in unused
        ? `call ${unused.call} was never made`
        : `tool ${unused.tool}, ${unused.name}: was never called`;
    if ('call' in unused && this.requests.length === 0) {
      message +=
        "; no request reached the tape, so check that the client has a tap and the tape's session";
    }
    throw mismatch('unused', message);
  }

  *#calls(): Generator<TapeCall> {
    for (const step of this.#unused) if ('call' in step) yield step;
  }

  /** The call that answers a request, or else why none does. */
  #take(sent: Sent, absent: string): TapeCall | string {
    const { match, live } = this.#options;
    const equal = first(
      this.#calls(),
      (call) => (match === 'order' && !call.optional) || !this.#describe(call, sent),
    );
    const call = equal ?? nearest(this.#calls(), ({ request }) => request.body, sent.body);
    // Requests repeat each other, so each is kept as changes to the tape's own.
    const shared =
      call &&
      editsBetween(call.request.body, sent.body).reduce<unknown>(applyEdit, call.request.body);
    this.requests.push((shared ?? sent.body) as JsonObject);
    if (!call || this.#isLive || call.call >= (live?.from ?? Infinity)) {
      return `${absent}, which has no call left`;
    }
    const difference = equal && !this.#isUpdating ? undefined : this.#describe(call, sent);
    if (difference && this.#isUpdating)
      this.updates.set(call, { ...sent, body: shared as JsonObject });
    else if (difference && live?.from === undefined) return difference;
    this.#unused.delete(call);
    if (call.reply.retrieval) this.#retrievable.push(call);
    return call;
  }

  /** How a request differs from a call, if it does. */
  #describe({ call, path, request }: TapeCall, sent: Sent): string | undefined {
    if (path !== undefined && !sent.path.endsWith(path)) {
      return `call ${call}: the path differs${bothSides({ left: path, right: sent.path })}`;
    }
    const difference = this.#matcher.compare(request.body, sent.body);
    return difference && describeDifference(`call ${call}`, difference, request.labels);
  }

  #sendLive({ fetch, session }: LiveOptions, given: FetchArguments): Promise<Response> {
    this.#isLive = true;
    const send = session ? captureFetch(session, { fetch }) : fetch;
    // Outside the tape's session, since the real `fetch` may have a tap.
    return runBlock({ handle: session, scope: session?.[SCOPE] }, () => {
      (currentBlock() as Block).isLive = true;
      return send(...given);
    });
  }

  #fail(reason: string, message: string): NexusError {
    const failure = mismatch(reason, message);
    this.#failure ??= failure;
    return failure;
  }
}
