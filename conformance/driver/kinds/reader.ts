import { readBoundedText } from '@rainlib/nexus-sdk';
import type { Input } from '../../format/kinds.js';
import { toBytes } from '../../format/recipe.js';
import { refusal } from '../translate.js';

function toStream({ chunks, end }: Input<'reader'>): ReadableStream<Uint8Array> {
  const left = chunks.map(toBytes);
  return new ReadableStream({
    pull(controller) {
      const chunk = end === 'endless' && left.length === 1 ? left[0] : left.shift();
      if (chunk) controller.enqueue(chunk);
      else if (end === 'fail') controller.error(new Error('The stream broke.'));
      else controller.close();
    },
  });
}

export function runReader(input: Input<'reader'>): Promise<unknown> {
  return readBoundedText(toStream(input)).then(
    (text) => ({ text }),
    (error) => ({ ...refusal(error), refused: true }),
  );
}
