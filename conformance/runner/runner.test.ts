import { describe, expect, onTestFinished, test } from 'vitest';
import { run } from '../driver/run.js';
import { loadVectors } from '../format/vectors.js';
import { Driver } from './driver.js';
import { generateQuestions } from './generate.js';
import { judgeAgreement, judgeVectors } from './judge.js';
import { report } from './report.js';

const sound = { ask: async (question) => ({ result: await run(question) }) };
const always = (result) => ({ ask: async () => ({ result }) });

describe('judging', () => {
  test('a wrong answer is reported with its language, file and name', async () => {
    const vectors = loadVectors().filter(({ file }) => file.endsWith('strict-json/depth.json'));
    const text = report([
      ...(await judgeVectors('typescript', sound, vectors)),
      ...(await judgeVectors('go', always({ verdict: 'ok' }), vectors)),
    ]);
    expect(text).toContain('FAIL go vectors/strict-json/depth.json: 65 arrays');
    expect(text).not.toContain('FAIL typescript');
    expect(text).toMatch(/^strict_json +(\d+)\/\1 +4\/\1 FAIL$/m);
  });

  test('a vector that cannot apply is counted apart, with its reason', async () => {
    const vectors = loadVectors().filter(({ kind }) => kind === 'custom_client');
    const text = report(await judgeVectors('go', always({}), vectors));
    expect(text).toContain("n/a in go: Only Python's spool takes a custom client.");
    expect(text).toContain(`(${vectors.length} n/a)`);
  });

  test.each([
    ['another value', { verdict: 'syntax' }],
    ['one member more', { verdict: 'ok', error: { code: 'X' } }],
    ['one member fewer', {}],
  ])('the language that answers with %s is outvoted', async (_, result) => {
    const drivers = new Map([
      ['typescript', sound],
      ['python', always(result)],
      ['go', sound],
    ]);
    const marks = await judgeAgreement(drivers, [{ kind: 'strict_json', input: { body: '1' } }]);
    expect(marks.filter(({ miss }) => miss)).toMatchObject([
      { language: 'python', name: '{"kind":"strict_json","input":{"body":"1"}}' },
    ]);
  });
});

describe('generated cases', () => {
  test('follow their seed', () => {
    expect(generateQuestions(1, 5)).toEqual(generateQuestions(1, 5));
    expect(generateQuestions(1, 5)).not.toEqual(generateQuestions(2, 5));
  });

  test('fall on both sides of the rules in every kind that can refuse', async () => {
    const tally = {};
    for (const question of generateQuestions(1, 300)) {
      if (question.kind === 'capture') continue;
      const { error, verdict = 'ok' } = await run(question);
      tally[question.kind] ??= { taken: 0, refused: 0 };
      tally[question.kind][error || verdict !== 'ok' ? 'refused' : 'taken']++;
    }
    const lopsided = Object.entries(tally).filter(([, n]) => n.taken < 45 || n.refused < 10);
    expect(lopsided).toEqual([]);
  });
});

describe('a driver that', () => {
  const script = `process.stdin.on('data', (line) => {
    const { kind } = JSON.parse(line);
    if (kind === 'exits') process.exit(1);
    if (kind === 'prints something else') console.log('{"debug":1}');
    if (kind === 'answers') console.log('{"result":"a\\u2028b"}');
  })`;
  const command = { program: process.execPath, args: ['-e', script], cwd: '.' };

  test.each(['exits', 'prints something else'])('%s fails that case alone', async (kind) => {
    const driver = new Driver(command);
    onTestFinished(() => driver.close());
    expect(await driver.ask({ kind, input: {} })).toHaveProperty('failure');
    expect(await driver.ask({ kind: 'answers', input: {} })).toEqual({ result: 'a\u2028b' });
  });

  test('hangs is given up on', async () => {
    const answer = await new Driver(command, 50).ask({ kind: 'hangs', input: {} });
    expect(answer).toEqual({ failure: 'the driver broke: no answer in 50 ms' });
  });

  test('is missing fails with its name', async () => {
    const driver = new Driver({ ...command, program: './no-such-driver' });
    expect((await driver.ask({ kind: 'answers', input: {} })).failure).toContain('no-such-driver');
  });
});
