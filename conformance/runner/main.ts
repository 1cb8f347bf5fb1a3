import { startFaultServer } from '../faults/index.js';
import { type Language, loadVectors } from '../format/vectors.js';
import { Driver } from './driver.js';
import { generateQuestions } from './generate.js';
import { judgeAgreement, judgeVectors } from './judge.js';
import { prepareDriver } from './languages.js';
import { parseOptions } from './options.js';
import { report } from './report.js';

const options = parseOptions();
const chosen = ({ kind }: { kind: string }) => options.suite.includes(kind);
const vectors = loadVectors().filter(chosen);

const faults = await startFaultServer();
const drivers = new Map<Language, Driver>();
try {
  const env = { ...process.env, NEXUS_FAULT_SERVER: faults.url };
  for (const language of options.language) {
    drivers.set(language, new Driver({ ...prepareDriver[language](), env }));
  }
  const judged = [...drivers].map(([language, driver]) => judgeVectors(language, driver, vectors));
  const vectorMarks = (await Promise.all(judged)).flat();
  // One language has nobody to disagree with.
  const generated = generateQuestions(options.seed, drivers.size > 1 ? options.cases : 0);
  const marks = vectorMarks.concat(await judgeAgreement(drivers, generated.filter(chosen)));

  console.log(report(marks));
  const missed = marks.filter(({ miss }) => miss).length;
  console.log(`\n${missed === 0 ? 'All agree' : `${missed} missed`} (seed ${options.seed}).`);
  process.exitCode = missed === 0 ? 0 : 1;
} finally {
  for (const driver of drivers.values()) driver.close();
  await faults.close();
}
