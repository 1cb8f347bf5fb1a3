import { printNote } from './output.js';

/** Prints why a command failed, on one line and without a stack, and sets the exit status. */
export function reportFailure(error: unknown): void {
  printNote(`error: ${describeFailure(error)}`);
  process.exitCode = 1;
}

/** An error's message, led by its stable code where it has one. */
export function describeFailure(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const code = 'code' in error && typeof error.code === 'string' ? error.code : '';
  if (error.message.includes(code)) return error.message;
  return error.message ? `${code}: ${error.message}` : code;
}
