export const SESSION_HEADER = 'nexus-session';

/** A `Headers` object, or a plain object such as Node's `request.headers`. */
export type IncomingHeaders =
  | { get(name: string): string | null | undefined }
  | Record<string, string | readonly string[] | undefined>;

/** Session, customer, agent and parent call. One that is not set is empty. */
type Fields = [string, string, string, string];

export function writeSessionHeader(fields: Fields): string {
  return ['1', ...fields].map(encodeURIComponent).join(';');
}

/** Throws a URIError for a bad escape. The fields are not yet checked. */
export function readSessionHeader(headers: IncomingHeaders): Fields | undefined {
  const value =
    typeof headers.get === 'function'
      ? headers.get(SESSION_HEADER)
      : Object.entries(headers).flatMap(([name, given]) =>
          name.toLowerCase() === SESSION_HEADER ? given : [],
        );
  // Several values join into too many fields.
  const match = /^1((?:;[!-:<-~]*){4})$/.exec(String(value));
  return match?.[1]?.split(';').slice(1).map(decodeURIComponent) as Fields | undefined;
}
