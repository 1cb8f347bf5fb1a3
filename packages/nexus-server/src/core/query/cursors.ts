import { createHmac, timingSafeEqual } from 'node:crypto';
import type { Position } from '../../store/keyset.js';
import { invalid } from '../refusal.js';

/** A cursor is a position, signed together with everything that gives the position its meaning. */
export class Cursors {
  readonly #secret: string;

  constructor(secret: string) {
    this.#secret = secret;
  }

  /** `binding` is the route, the scope and the filters, in a form that equal queries share. */
  write(binding: unknown, position: Position): string {
    return this.#sign(binding, Buffer.from(JSON.stringify(position)).toString('base64url'));
  }

  read(binding: unknown, cursor: string): Position {
    const [payload = ''] = cursor.split('.', 1);
    // Compared as text, because a base64 decoder would overlook some damage.
    const given = Buffer.from(cursor);
    const expected = Buffer.from(this.#sign(binding, payload));
    if (given.length !== expected.length || !timingSafeEqual(given, expected)) {
      throw invalid('cursor is not from this list with this scope and these filters; start again');
    }
    return JSON.parse(Buffer.from(payload, 'base64url').toString());
  }

  #sign(binding: unknown, payload: string): string {
    const mac = createHmac('sha256', this.#secret).update(JSON.stringify([binding, payload]));
    return `${payload}.${mac.digest('base64url')}`;
  }
}
