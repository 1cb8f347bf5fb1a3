// A provider's error may quote the request, or the key that it refused. The application gets that
// error too, and may pass it on: as a tool's failure, or to a model.

import { fitsUtf8 } from '../protocol/utf8.js';

export const MASK = '[masked]';
/** A shorter value, such as the key `test`, would mask ordinary words in a message. */
const MIN_SECRET_BYTES = 8;
/** A shorter value that no error was seen to quote, such as an API's version, may be anyone's text. */
const MIN_UNQUOTED_BYTES = 16;
/** More than one request carries. */
const MAX_SECRETS = 64;
/** More sessions than go on at once after a failure. */
const MAX_SESSIONS = 4096;
const JSON_STRING = /"[^"\\]*(?:\\.[^"\\]*)*"/g;

function bare(secrets: readonly string[]): string[] {
  return secrets
    .map((secret) => secret.replace(/^(?:Bearer|Basic) /, ''))
    .filter((secret) => !fitsUtf8(secret, MIN_SECRET_BYTES - 1));
}

export function maskSecrets(message: string, secrets: readonly string[]): string {
  return bare(secrets)
    .sort((a, b) => b.length - a.length)
    .reduce((text, secret) => text.replaceAll(secret, MASK), message);
}

function isInJson(secret: string, json: string): boolean {
  return json.includes(JSON.stringify(secret).slice(1, -1));
}

function newestFirst(added: string[], earlier: string[] = []): string[] {
  return [...new Set([...added, ...earlier])].slice(0, MAX_SECRETS);
}

/** The secrets of the calls that have failed, by session ID. */
export class ExposedSecrets {
  readonly #bySession = new Map<string, string[]>();
  /** Those that an error quoted, in any session, with the newest first. */
  #quoted: string[] = [];

  add(sessionId: string, secrets: readonly string[], message: string): void {
    const given = bare(secrets);
    const quoted = given.filter((secret) => message.includes(secret));
    const long = given.filter((secret) => !fitsUtf8(secret, MIN_UNQUOTED_BYTES - 1));
    this.#quoted = newestFirst(quoted, this.#quoted);
    this.#expose(sessionId, [...quoted, ...long]);
  }

  /** A tool may fail with the error of a sub-agent that has a session of its own. */
  addPassedOn(sessionId: string, failureJson: string): void {
    const passedOn = this.#quoted.filter((secret) => isInJson(secret, failureJson));
    this.#expose(sessionId, passedOn);
  }

  #expose(sessionId: string, exposed: string[]): void {
    const all = newestFirst(exposed, this.#bySession.get(sessionId));
    this.#bySession.delete(sessionId);
    if (all.length > 0) this.#bySession.set(sessionId, all);
    if (this.#bySession.size > MAX_SESSIONS) {
      this.#bySession.delete(this.#bySession.keys().next().value ?? '');
    }
  }

  /** Only the strings that change are written again. */
  mask(sessionId: string, json: string): string {
    const secrets = this.#bySession.get(sessionId);
    const isIn = (text: string) => secrets?.some((secret) => isInJson(secret, text));
    if (!secrets || !isIn(json)) return json;
    return json.replace(JSON_STRING, (text) =>
      isIn(text) ? JSON.stringify(maskSecrets(JSON.parse(text), secrets)) : text,
    );
  }
}
