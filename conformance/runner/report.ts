import type { Mark } from './judge.js';

/** One broken rule can miss hundreds of cases; the first few say enough. */
const MISSES_SHOWN = 10;

function distinct<T>(values: T[]): T[] {
  return [...new Set(values)];
}

function cell(marks: Mark[]): string {
  const skipped = marks.filter((mark) => mark.skipped).length;
  const missed = marks.filter((mark) => mark.miss).length;
  const ran = marks.length - skipped;
  const parts = [ran && `${ran - missed}/${ran}`, skipped && `(${skipped} n/a)`, missed && 'FAIL'];
  return parts.filter(Boolean).join(' ');
}

function table(rows: string[][]): string[] {
  const width = (column: number) => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  return rows.map((row) =>
    row
      .map((text, column) => text.padEnd(width(column)))
      .join('   ')
      .trimEnd(),
  );
}

function misses(marks: Mark[]): string[] {
  const missed = marks.filter((mark) => mark.miss);
  const lines = missed
    .slice(0, MISSES_SHOWN)
    .map(({ language, name, miss }) => `FAIL ${language} ${name}\n     ${miss}`);
  if (missed.length > MISSES_SHOWN) lines.push(`     and ${missed.length - MISSES_SHOWN} more`);
  return lines;
}

/** The misses by name, the reasons for cases that do not apply, and a table of suite by language. */
export function report(marks: Mark[]): string {
  const languages = distinct(marks.map(({ language }) => language));
  const suites = distinct(marks.map(({ suite }) => suite));
  const of = (language: string, suite?: string) =>
    marks.filter((mark) => mark.language === language && (!suite || mark.suite === suite));
  const reasons = marks.flatMap(({ language, skipped }) =>
    skipped ? [`n/a in ${language}: ${skipped}`] : [],
  );
  return [
    suites.flatMap((suite) => languages.flatMap((language) => misses(of(language, suite)))),
    distinct(reasons),
    table([
      ['suite', ...languages],
      ...suites.map((suite) => [suite, ...languages.map((language) => cell(of(language, suite)))]),
      ['total', ...languages.map((language) => cell(of(language)))],
    ]),
  ]
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}
