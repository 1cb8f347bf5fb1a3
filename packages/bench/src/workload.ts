export interface Chat {
  role: string;
  content: string;
}

const SENTENCE =
  'The 14:05 to Oslo is full, so I moved you to the "flex" fare at 16:40 and kept seat 12C.\n';
const ACCENTS = 'Grüße aus Köln, 您的行李已找到 🙂 ';

/** About 1 KB. One in four has non-ASCII text. The sink counts the marker, which warm-up leaves out. */
export function chat(index: number, marked = true): Chat {
  const marker = `${marked ? 'nxb' : 'off'}-${String(index).padStart(7, '0')} `;
  const parts = [marker, index % 4 === 0 ? ACCENTS : '', SENTENCE.repeat(11)];
  // Joined, so that no contender pays for flattening a rope.
  return { role: index % 2 ? 'assistant' : 'user', content: parts.join('') };
}

/** About 500 KB as JSON. */
export function smallObjects(): unknown {
  return Array.from({ length: 8000 }, (_, id) => ({
    id,
    name: `item ${id}`,
    price: id / 4,
    inStock: id % 3 === 0,
  }));
}
