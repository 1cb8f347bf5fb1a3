import { expect, it } from 'vitest';
import { imageIn, imagesWithin } from './embedded-image.js';

const base64 = (start) => Buffer.from(start.padEnd(40, '\0'), 'latin1').toString('base64');

it.each([
  ['PNG', '\x89PNG\r\n\x1a\n'],
  ['JPEG', '\xff\xd8\xff\xe0'],
  ['GIF', 'GIF87a'],
  ['GIF', 'GIF89a'],
  ['WebP', 'RIFF\x24\0\0\0WEBPVP8 '],
  ['WebP', 'RIFF\xfe\xff\x10\0WEBPVP8L'],
])('knows %s by its bytes, in any block', (format, start) => {
  const data = base64(start);
  const blocks = [{ source: { data } }, { image_url: { url: `data:image/x;base64,${data}` } }];
  expect(blocks.flatMap((block) => imagesWithin(block))).toEqual(
    Array(2).fill({ format, base64: data }),
  );
});

it.each([
  `data:image/png;base64,${base64('<svg onload="x">')}`,
  base64('RIFF\x24\0\0\0WAVE'),
  'https://example.test/a.png',
])('sees no image in %s', (value) => expect(imageIn(value)).toBeUndefined());
