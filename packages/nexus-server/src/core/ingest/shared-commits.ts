import type { Keyring } from '../encryption/keyring.js';
import type { Writes } from '../load/writes.js';
import { Refusal } from '../refusal.js';
import { type Ingested, ingest, type Submission } from './ingest.js';

/** Past these, sharing saves little, and the commit would hold up other environments. */
const MAX_GROUP_REPORTS = 300;
const MAX_GROUP_CHARACTERS = 1_048_576;

interface Group {
  submissions: Submission[];
  reports: number;
  characters: number;
  results: Promise<Ingested[]>;
}

function charactersOf({ reports }: Submission): number {
  return reports.reduce(
    (sum, { span }) => sum + span.attributes_json.length + (span.output_preview?.length ?? 0),
    0,
  );
}

/**
 * Stores the requests that wait together in one transaction. Each customer has an operation of its
 * own, so a busy recorder sends many small requests, and a commit for each would cost far more than
 * its events. No request waits for company: a group is open only until its turn comes.
 */
export class SharedCommits {
  /** By environment. */
  readonly #open = new Map<number, Group>();

  constructor(
    private readonly writes: Writes,
    private readonly keyring: Keyring,
  ) {}

  /** Resolves once the commit is on disk. */
  async submit(submission: Submission): Promise<Exclude<Ingested, Refusal>> {
    const { environment } = submission.claim;
    const group = this.#open.get(environment) ?? this.#start(environment);
    const index = group.submissions.push(submission) - 1;
    group.reports += submission.reports.length;
    group.characters += charactersOf(submission);
    if (group.reports >= MAX_GROUP_REPORTS || group.characters >= MAX_GROUP_CHARACTERS) {
      this.#open.delete(environment);
    }
    let result: Ingested | undefined;
    try {
      result = (await group.results)[index];
    } catch (error) {
      if (this.writes.isOutage(error)) throw error;
      // Each tries alone, so that a locked session or a damaged row fails only its own writer.
      [result] = await this.writes.run(environment, (tx) => ingest(tx, this.keyring, [submission]));
    }
    if (!result || result instanceof Refusal) throw result;
    return result;
  }

  #start(environment: number): Group {
    const submissions: Submission[] = [];
    const close = () => {
      if (this.#open.get(environment) === group) this.#open.delete(environment);
    };
    const results = this.writes.attempt(environment, (tx) => {
      close();
      return ingest(tx, this.keyring, submissions);
    });
    const group = { submissions, reports: 0, characters: 0, results: results.finally(close) };
    this.#open.set(environment, group);
    return group;
  }
}
