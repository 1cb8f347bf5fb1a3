import { Problems } from '../client/problems.js';
import { count } from '../client/progress.js';
import type { EventSink } from '../client/upload.js';
import { inert, printJson, printLine, printNote } from '../output.js';
import type { FileSummary } from './format.js';

/** Takes an import's events in place of a server, and says what was recognised. */
export class DryRun implements EventSink {
  readonly problems = new Problems(printNote);
  readonly note = printNote;
  #events = 0;

  async add(): Promise<void> {
    this.#events++;
  }

  /** A dry run asks no server, so it knows of none. */
  addStored(): void {}

  async settle(): Promise<void> {}

  async finish(files: readonly FileSummary[], json: boolean | undefined): Promise<void> {
    this.problems.sumUp();
    const recognised = files.map(({ file, formats, sessions, events }) => ({
      file,
      formats: [...formats],
      sessions: [...sessions],
      events,
    }));
    const sessions = [...new Set(recognised.flatMap((file) => file.sessions))];
    const totals = { sessions, events: this.#events, rejected: this.problems.events };
    if (json) return printJson({ ...totals, files: recognised });
    for (const file of recognised) {
      if (file.formats.length === 0) continue;
      const found = `${count(file.sessions.length, 'session')}, ${count(file.events, 'event')}`;
      await printLine(inert(`${file.file}: ${file.formats.join(' and ')}; ${found}`));
    }
    await printLine(`Nothing was stored. An import would send ${count(this.#events, 'event')}.`);
  }
}
