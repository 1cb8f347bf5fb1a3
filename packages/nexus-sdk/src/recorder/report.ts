import { NexusError } from '../protocol/errors.js';
import type { ErrorContext, RecorderOptions } from './types.js';

export type Report = (error: unknown, context?: ErrorContext) => void;

/** The client throws only its own errors, so anything else came from a custom spool. */
export function asNexusError(error: unknown): NexusError {
  if (error instanceof NexusError) return error;
  return new NexusError('SPOOL_UNAVAILABLE', 'the spool failed', { cause: error });
}

function warnOnce(): (error: NexusError) => void {
  const warned = new Set<string>();
  return ({ code, message }) => {
    if (!warned.has(code)) console.warn(`nexus: ${message}`);
    warned.add(code);
  };
}

/** Wraps the user's callback so that nothing it does can stop the sender. */
export function makeReport(onError: RecorderOptions['onError'] = warnOnce()): Report {
  return async (error, context = {}) => {
    try {
      await onError(asNexusError(error), context);
    } catch {
      // There is nobody left to tell.
    }
  };
}
