// Whether what was sent is what the tape has, and if not, what to tell the person who reads the test.

import {
  type Difference,
  firstDifference,
  jsonPointer,
  showDifference,
} from '../../protocol/difference.js';
import { editsBetween, pointerKeys } from '../../protocol/json-edits.js';
import type { JsonObject } from '../../protocol/json-object.js';
import { MASK } from '../../session/secrets.js';
import { invalidConfig } from '../../transport/settings.js';

const IGNORED = '[ignored]';

/** Each mask in `recorded` stands for any text. */
function fitsMasks(recorded: string, sent: string): boolean {
  const [first = '', ...middle] = recorded.split(MASK);
  const last = middle.pop();
  if (last === undefined) return recorded === sent;
  if (!sent.startsWith(first)) return false;
  let at = first.length;
  for (const piece of middle) {
    const found = sent.indexOf(piece, at);
    if (found < 0) return false;
    at = found + piece.length;
  }
  return sent.slice(at).endsWith(last);
}

export class Matcher {
  readonly #pointers: string[][] = [];
  readonly #patterns: RegExp[] = [];

  constructor(ignore: readonly (string | RegExp)[]) {
    const rule = 'must list JSON pointers, which begin with "/", and regular expressions';
    if (!Array.isArray(ignore)) throw invalidConfig('ignore', rule);
    for (const each of ignore) {
      if (typeof each === 'string' && each.startsWith('/')) this.#pointers.push(pointerKeys(each));
      else if (typeof each?.source !== 'string') throw invalidConfig('ignore', rule);
      else this.#patterns.push(new RegExp(each.source, `${each.flags.replace(/[gy]/g, '')}g`));
    }
  }

  /** The first difference that counts. */
  compare(recorded: JsonObject, sent: JsonObject): Difference | undefined {
    const found = firstDifference(recorded, sent, (each) => this.#isAllowed(each));
    return found && { ...found, left: this.#blank(found.left), right: this.#blank(found.right) };
  }

  #blank(value: unknown): unknown {
    if (typeof value !== 'string') return value;
    return this.#patterns.reduce((text, pattern) => text.replace(pattern, IGNORED), value);
  }

  #isAllowed({ path, left, right }: Difference): boolean {
    const covers = (keys: string[]) =>
      keys.length <= path.length && keys.every((key, at) => key === '*' || key === `${path[at]}`);
    if (left === MASK || this.#pointers.some(covers)) return true;
    if (typeof left !== 'string' || typeof right !== 'string') return false;
    return fitsMasks(this.#blank(left) as string, this.#blank(right) as string);
  }
}

/** No fewer edits than this can make one of the other. */
function leastEdits(recorded: JsonObject, sent: JsonObject): number {
  return Object.entries(recorded).reduce((sum, [name, list]) => {
    const other = sent[name];
    const areLists = Array.isArray(list) && Array.isArray(other);
    return areLists ? sum + Math.abs(list.length - other.length) : sum;
  }, 0);
}

/** The first of those that the fewest edits would make into `sent`. */
export function nearest<Step>(
  steps: Iterable<Step>,
  recordedIn: (step: Step) => JsonObject,
  sent: JsonObject,
): Step | undefined {
  let best: Step | undefined;
  let fewest = Infinity;
  for (const step of steps) {
    const recorded = recordedIn(step);
    const edits =
      leastEdits(recorded, sent) < fewest ? editsBetween(recorded, sent).length : fewest;
    if (edits < fewest) [best, fewest] = [step, edits];
  }
  return best;
}

export function bothSides(difference: Omit<Difference, 'path'>): string {
  const [tape, sent] = showDifference(difference);
  return `\n  tape: ${tape}\n  sent: ${sent}`;
}

export function describeDifference(
  step: string,
  difference: Difference,
  labels: Record<string, string> = {},
): string {
  const pointer = jsonPointer(difference.path);
  const label = Object.entries(labels).find(([place]) => `${pointer}/`.startsWith(`${place}/`));
  const where = pointer ? `at ${pointer}` : 'in its fields';
  return `${step}${label ? `, ${label[1]}` : ''}: differs ${where}${bothSides(difference)}`;
}
