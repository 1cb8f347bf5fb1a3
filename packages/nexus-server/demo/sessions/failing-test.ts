import type { SampleSession } from '../script.js';

const model = 'code-large';
const source = `export function dueDate(issued: string, days: number): string {
  const date = new Date(issued);
  date.setDate(date.getDate() + days);
  return date.toISOString().slice(0, 10);
}
`;
const failure = `FAIL  src/due-date.test.ts > adds 30 days across a clock change
  expected '2026-04-13' to be '2026-04-14'
Tests  1 failed | 11 passed`;

export const failingTestSession: SampleSession = {
  id: 'coding-failing-test',
  customerAccountId: 'ledger-team',
  summary: 'a coding agent, with parallel tool calls and a rate limit',
  async play(session, after) {
    const task = 'The due date test passes in CI but fails on my laptop in Berlin. Can you fix it?';
    await session.message({ role: 'user', content: task, ...after(0) });
    await session.message({
      role: 'assistant',
      content: 'That sounds like a time zone. I will read the code and run the test in yours.',
      model,
      usage: { input_tokens: 1840, output_tokens: 96 },
      ...after(2.1),
    });
    const path = 'src/due-date.ts';
    const test = { name: 'run', arguments: { command: 'TZ=Europe/Berlin npm test' } };
    await session.toolCall({ callId: 'a', name: 'read_file', arguments: { path }, ...after(0.01) });
    await session.toolCall({ callId: 'b', ...test, ...after(0.01) });
    await session.toolResult({ callId: 'a', result: source, ...after(0.02) });
    await session.toolResult({
      callId: 'b',
      result: { exit_code: 1, output: failure },
      ...after(3.4),
    });

    const error = { status: 429, message: 'Rate limit reached. Try again in 2 s.' };
    await session.modelFailed({ error, model, ...after(0.3) });
    const edit = {
      path,
      old: 'date.setDate(date.getDate() + days);',
      new: 'date.setUTCDate(date.getUTCDate() + days);',
    };
    await session.toolCall({ callId: 'c', name: 'edit_file', arguments: edit, ...after(4.8) });
    await session.toolResult({ callId: 'c', result: { changed_lines: 1 }, ...after(0.02) });
    await session.toolCall({ callId: 'd', ...test, ...after(1.3) });
    await session.toolResult({
      callId: 'd',
      result: { exit_code: 0, output: 'Tests  12 passed' },
      ...after(3.1),
    });
    await session.message({
      role: 'assistant',
      content:
        'Fixed. The date was parsed as midnight UTC but advanced in local time, so it lost an hour ' +
        'when the clocks went forward and fell on the day before. It now uses `setUTCDate`, and all 12 tests pass.',
      model,
      usage: { input_tokens: 2391, output_tokens: 58 },
      ...after(2.4),
    });
  },
};
