import {
  createCipheriv,
  createDecipheriv,
  createHmac,
  createSecretKey,
  type KeyObject,
  randomBytes,
} from 'node:crypto';
import type { SealedBody } from '../../store/bodies.js';
import type { Row } from '../../store/tables.js';

const CIPHER = 'aes-256-gcm';
export const KEY_BYTES = 32;
const NONCE_BYTES = 12;
const TAG_BYTES = 16;
/** What sealing adds to the size of a body. */
export const SEAL_BYTES = NONCE_BYTES + TAG_BYTES;
/** One call for many nonces costs about what a call for one does. */
const NONCES_PER_DRAW = 256;
const KEY_ENTRY = /^([\w.-]{1,64}):([\w+/-]{43}=?)$/;

/** A body opens only in the row that it was sealed for. */
export type BodyOwner = Pick<Row<'spans'>, 'environment' | 'operation' | 'span_id'>;

function binding({ environment, operation, span_id }: BodyOwner): Buffer {
  return Buffer.from(`nexus.body/1 ${environment} ${operation} ${span_id}`);
}

/** The first key seals, and any of them opens. A sealed body is nonce, ciphertext, tag. */
export class Keyring {
  readonly writingId: string;
  readonly #keys = new Map<string, KeyObject>();
  #nonces = Buffer.alloc(0);

  /** Reads `id:base64,id:base64`. `source` names where the text came from. */
  constructor(
    text: string,
    readonly source: string,
  ) {
    for (const [index, entry] of text.split(',').entries()) {
      const [, id, secret] = KEY_ENTRY.exec(entry.trim()) ?? [];
      if (!id || !secret) {
        throw new Error(
          `Encryption key ${index + 1} in ${source} must be an ID, a colon and ${KEY_BYTES} bytes in base64.`,
        );
      }
      if (this.#keys.has(id)) throw new Error(`${source} has two encryption keys named ${id}.`);
      this.#keys.set(id, createSecretKey(secret, 'base64'));
    }
    this.writingId = this.#keys.keys().next().value as string;
  }

  /** The text that makes this keyring again, for another thread. */
  exportKeys(): string {
    return Array.from(this.#keys, ([id, key]) => `${id}:${key.export().toString('base64')}`).join();
  }

  /** Recognises a key without revealing it. Undefined if there is no such key here. */
  fingerprint(id: string): string | undefined {
    const key = this.#keys.get(id);
    return key && createHmac('sha256', key).update('nexus.fingerprint/1').digest('hex');
  }

  seal(owner: BodyOwner, text: string): SealedBody {
    if (this.#nonces.length === 0) this.#nonces = randomBytes(NONCE_BYTES * NONCES_PER_DRAW);
    const nonce = this.#nonces.subarray(0, NONCE_BYTES);
    this.#nonces = this.#nonces.subarray(NONCE_BYTES);
    const cipher = createCipheriv(CIPHER, this.#key(this.writingId), nonce).setAAD(binding(owner));
    const parts = [nonce, cipher.update(text, 'utf8'), cipher.final(), cipher.getAuthTag()];
    return { key_id: this.writingId, sealed: Buffer.concat(parts) };
  }

  open(owner: BodyOwner, { key_id, sealed }: SealedBody): string {
    const nonce = sealed.subarray(0, NONCE_BYTES);
    const options = { authTagLength: TAG_BYTES };
    const decipher = createDecipheriv(CIPHER, this.#key(key_id), nonce, options);
    decipher.setAAD(binding(owner)).setAuthTag(sealed.subarray(-TAG_BYTES));
    const plain = decipher.update(sealed.subarray(NONCE_BYTES, -TAG_BYTES));
    decipher.final();
    return plain.toString();
  }

  #key(id: string): KeyObject {
    const key = this.#keys.get(id);
    if (key) return key;
    throw new Error(`Stored bodies need the encryption key ${id}, which is not in ${this.source}.`);
  }
}
