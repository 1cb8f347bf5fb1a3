import { Command, InvalidArgumentError, Option } from 'commander';
import { inputSchemas } from '../format/kinds.js';
import { LANGUAGES, type Language } from '../format/vectors.js';

const SUITES = Object.keys(inputSchemas);

export interface Options {
  language: Language[];
  suite: string[];
  cases: number;
  seed: number;
}

function wholeNumber(text: string): number {
  if (/^\d{1,9}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('It must be a whole number of up to nine digits.');
}

function someOf(flags: string, description: string, names: readonly string[]): Option {
  return new Option(flags, description).choices(names).default([...names], 'all');
}

export function parseOptions(): Options {
  return new Command('pnpm conformance')
    .description('Judges every SDK by the vectors, then compares them on generated cases.')
    .addOption(someOf('--language <names...>', 'the SDKs to run', LANGUAGES))
    .addOption(someOf('--suite <kinds...>', 'the kinds of case to run', SUITES))
    .option('--cases <count>', 'generated cases of each kind', wholeNumber, 1000)
    .option('--seed <number>', 'the seed of the generated cases', wholeNumber, 1)
    .parse()
    .opts();
}
