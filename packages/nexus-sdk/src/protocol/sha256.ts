// FIPS 180-4. Web Crypto only hashes asynchronously, and an ID or a reference is needed within the
// call that records it. A library's would add a tenth to the core entry.

let constants: { initial: Int32Array; rounds: Int32Array } | undefined;

/** The first 32 bits of the fractions of the square and cube roots of the first primes. */
function deriveConstants(): NonNullable<typeof constants> {
  const primes: number[] = [];
  for (let n = 2; primes.length < 64; n++) if (primes.every((prime) => n % prime)) primes.push(n);
  const fractions = (root: (n: number) => number) =>
    Int32Array.from(primes, (prime) => (root(prime) % 1) * 2 ** 32);
  return { initial: fractions(Math.sqrt).slice(0, 8), rounds: fractions(Math.cbrt) };
}

function rotate(word: number, bits: number): number {
  return (word >>> bits) | (word << (32 - bits));
}

/** The SHA-256 of `bytes`, in lowercase hex. */
export function sha256(bytes: Uint8Array): string {
  constants ??= deriveConstants();
  const { initial, rounds } = constants;
  const padded = new Uint8Array((bytes.length + 72) & ~63);
  const view = new DataView(padded.buffer);
  padded.set(bytes);
  padded[bytes.length] = 0x80;
  view.setBigUint64(padded.length - 8, BigInt(bytes.length * 8));

  const state = initial.slice();
  const words = new Int32Array(64);
  for (let block = 0; block < padded.length; block += 64) {
    let a = state[0] as number;
    let b = state[1] as number;
    let c = state[2] as number;
    let d = state[3] as number;
    let e = state[4] as number;
    let f = state[5] as number;
    let g = state[6] as number;
    let h = state[7] as number;
    for (let at = 0; at < 64; at++) {
      if (at < 16) words[at] = view.getInt32(block + at * 4);
      else {
        const x = words[at - 15] as number;
        const y = words[at - 2] as number;
        words[at] =
          (words[at - 16] as number) +
          (rotate(x, 7) ^ rotate(x, 18) ^ (x >>> 3)) +
          (words[at - 7] as number) +
          (rotate(y, 17) ^ rotate(y, 19) ^ (y >>> 10));
      }
      const mixed = (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & f) ^ (~e & g));
      const first = (h + mixed + (rounds[at] as number) + (words[at] as number)) | 0;
      const second = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      h = g;
      g = f;
      f = e;
      e = (d + first) | 0;
      d = c;
      c = b;
      b = a;
      a = (first + second) | 0;
    }
    const sums = [a, b, c, d, e, f, g, h];
    for (let at = 0; at < 8; at++) state[at] = (state[at] as number) + (sums[at] as number);
  }
  return Array.from(state, (word) => (word >>> 0).toString(16).padStart(8, '0')).join('');
}
