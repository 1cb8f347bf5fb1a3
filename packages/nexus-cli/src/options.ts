import {
  isIdentifier,
  isShortString,
  MAX_IDENTIFIER_BYTES,
  MAX_SHORT_STRING_BYTES,
  textRule,
} from '@rainlib/nexus-sdk/internal';
import { InvalidArgumentError, Option } from 'commander';

/** An option that falls back to its variable: `--api-key` to `NEXUS_API_KEY`. */
export function envOption(flags: string, description: string): Option {
  const option = new Option(flags, description);
  return option.env(`NEXUS_${option.name().toUpperCase().replaceAll('-', '_')}`);
}

export function jsonOption(): Option {
  return new Option('--json', 'print JSON');
}

/** A parser for `Option.argParser`. */
export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    const value = /^\d+$/.test(text) ? Number(text) : Number.NaN;
    if (value >= min && value <= max) return value;
    throw new InvalidArgumentError(`It must be a whole number from ${min} to ${max}.`);
  };
}

/** A parser that takes any text which passes the test. */
export function checked(test: (text: string) => boolean, rule: string): (text: string) => string {
  return (text) => {
    if (test(text)) return text;
    throw new InvalidArgumentError(`It ${rule}.`);
  };
}

export const identifier = checked(isIdentifier, textRule(MAX_IDENTIFIER_BYTES));
export const shortName = checked(isShortString, textRule(MAX_SHORT_STRING_BYTES));
