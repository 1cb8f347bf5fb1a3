import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { sha256 } from './sha256.js';

test("equals Node's SHA-256 at every length around the block and padding edges", () => {
  for (const length of [...Array(200).keys(), 100_003]) {
    const bytes = Uint8Array.from({ length }, (_, at) => at * 151 + length);
    expect(sha256(bytes)).toBe(createHash('sha256').update(bytes).digest('hex'));
  }
});
