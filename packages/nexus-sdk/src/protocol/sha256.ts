// Web Crypto only hashes asynchronously, and an ID or a reference is needed within the call that
// records it.

import { sha256 as portableSha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { builtIn } from './built-in.js';
import { utf8Encoder } from './utf8.js';

type Encoding = 'hex' | 'latin1';

interface NodeCrypto {
  hash?(algorithm: string, data: string | Uint8Array, encoding: Encoding): string;
}

const nodeHash = /* @__PURE__ */ (() => builtIn<NodeCrypto>('node:crypto')?.hash)();

/** The SHA-256 of some bytes or of a text's UTF-8: in lowercase hex, or as one character a byte. */
export function sha256(data: string | Uint8Array, encoding: Encoding = 'hex'): string {
  if (nodeHash) return nodeHash('sha256', data, encoding);
  const digest = portableSha256(typeof data === 'string' ? utf8Encoder().encode(data) : data);
  return encoding === 'hex' ? bytesToHex(digest) : String.fromCharCode(...digest);
}

/** 128 bits: no accident gives two texts one digest, and a reference stays short. */
export const DIGEST_BYTES = 16;

/** Stands for a text wherever it is only compared. */
export function textDigest(text: string): string {
  return sha256(text).slice(0, DIGEST_BYTES * 2);
}
