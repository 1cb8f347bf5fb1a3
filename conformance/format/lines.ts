import type { Readable } from 'node:stream';

/** Splits on LF alone. `node:readline` can also split on U+2028, which JSON leaves unescaped. */
export async function* readLines(stream: Readable): AsyncGenerator<string> {
  let line = '';
  for await (const chunk of stream.setEncoding('utf8') as AsyncIterable<string>) {
    const [first, ...others] = chunk.split('\n');
    line += first;
    for (const next of others) {
      yield line;
      line = next;
    }
  }
}
