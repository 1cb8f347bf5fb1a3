import { figure, printTable } from '../figures.js';
import { inTempFolder, type Program, run, type Sink } from '../programs.js';
import { EVENTS } from './recorders.js';

const OUTAGE_EVENTS = 1000;

/** What arrives with each SDK's default settings. */
export async function compareLoss(program: Program, names: string[], sink: Sink): Promise<void> {
  const rows = [];
  for (const name of names) {
    await inTempFolder((cwd) => run(program, ['defaults', name, sink.url, EVENTS], cwd));
    const afterBurst = await sink.count();
    await inTempFolder(async (cwd) => {
      await sink.setDown(true);
      run(program, ['crash', name, sink.url, OUTAGE_EVENTS], cwd);
      await sink.setDown(false);
      run(program, ['defaults', name, sink.url, 0], cwd);
    });
    rows.push([name, figure(afterBurst), figure(await sink.count())]);
  }
  const burst = `Of a burst of ${figure(EVENTS)}`;
  const crash = `Of ${figure(OUTAGE_EVENTS)}, after an outage, kill -9 and a restart`;
  printTable('Events delivered', ['Contender', burst, crash], rows);
}
