/** A request that cannot be read. The message names the rule, and quotes no input. */
export class OtlpError extends Error {
  override readonly name = 'OtlpError';

  constructor(
    readonly code: 'malformed' | 'too_deep' | 'too_large',
    message: string,
  ) {
    super(message);
  }
}

export function tooMany(limit: number, what: string): OtlpError {
  const message = `the request holds more than ${limit} ${what}; lower the exporter's batch size`;
  return new OtlpError('too_large', message);
}

export function tooDeep(limit: number): OtlpError {
  return new OtlpError('too_deep', `the request nests more than ${limit} levels`);
}
