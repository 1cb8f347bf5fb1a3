// The labels of a handle and of its recorder wait for the handle's first event, so that a handle that
// records nothing makes no session. Then they are recorded only if they change something.

import { type About, checkLabels, type Labels } from '../protocol/labels.js';
import type { GivenLabels } from './events.js';

/** Thousands of sessions at once, in a few MB. A label that is forgotten is just recorded again. */
const MAX_KNOWN_LABELS = 50_000;

/** A recorder's own labels, and the value that it last recorded of each label of each session. */
export class RecorderLabels {
  readonly #shared: Labels;
  readonly #known = new Map<string, string>();

  constructor(shared: GivenLabels | undefined) {
    this.#shared = checkLabels(shared ?? {});
  }

  known(sessionKey: string, name: string): string | undefined {
    return this.#known.get(`${sessionKey}\n${name}`);
  }

  /** A label that may not be the latest is known by its name alone. */
  remember(sessionKey: string, labels: Labels, isLatest: boolean): void {
    if (this.#known.size >= MAX_KNOWN_LABELS) this.forget();
    for (const [name, value] of Object.entries(labels)) {
      this.#known.set(`${sessionKey}\n${name}`, isLatest ? value : '');
    }
  }

  /** For when an event is lost, which may have held labels. */
  forget(): void {
    this.#known.clear();
  }

  /** Checks a new handle's own labels. Gives undefined if neither it nor the recorder has any. */
  own(given: GivenLabels | undefined): Labels | undefined {
    const own = checkLabels(given ?? {});
    return Object.keys(checkLabels({ ...this.#shared, ...own })).length > 0 ? own : undefined;
  }

  /** The labels to record before a handle's event, if they change something. */
  due(sessionKey: string, own: Labels, about: About | undefined): Labels | undefined {
    const known = (name: string) => this.known(sessionKey, name);
    // A score or a label may come days later, from another release than the one that ran the session.
    const defaults = Object.entries(about ? {} : this.#shared).filter(
      ([name, value]) => (known(name) ?? value) === value,
    );
    const due = [...defaults, ...Object.entries(own)].filter(
      ([name]) => !Object.hasOwn(about?.labels ?? {}, name),
    );
    const labels = Object.fromEntries(due);
    return Object.entries(labels).some(([name, value]) => known(name) !== value)
      ? labels
      : undefined;
  }
}
