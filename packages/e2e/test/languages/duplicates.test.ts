import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { GO, PYTHON, ROOT, SDK } from '../../../release/src/repository.js';
import { newTenant } from '../../support/cli.js';
import { Consumer, RECORDED, REPEATED } from '../../support/consumer.js';

const LANGUAGES = ['TypeScript', 'Python', 'Go'];

let consumer: Consumer;
let programs: Record<string, [string, ...string[]]>;

beforeAll(async () => {
  consumer = new Consumer(await newTenant());
  mkdirSync(consumer.path('node_modules/@rainlib'), { recursive: true });
  symlinkSync(join(ROOT, SDK), consumer.path('node_modules/@rainlib/nexus-sdk'));
  programs = {
    TypeScript: [process.execPath, 'import.mjs'],
    Python: [process.execPath, join(ROOT, PYTHON, 'scripts/venv.js'), 'round_trip.py'],
    Go: [await consumer.buildGo(join(ROOT, GO))],
  };
  return () => consumer.remove();
}, 300_000);

test.each(LANGUAGES)('what %s reported is a duplicate from the other two', async (first) => {
  expect(await consumer.roundTrip(first, ...programs[first])).toEqual(RECORDED);
  for (const other of LANGUAGES.filter((language) => language !== first)) {
    expect(await consumer.roundTrip(first, ...programs[other]), other).toEqual(REPEATED);
  }
});
