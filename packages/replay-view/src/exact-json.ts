// Numbers travel through the native parser and writer as marked strings. Each call draws its own
// mark, which no input can therefore hold.

/** A string, which is passed over, or a number. */
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

/** A number that a double would change or respell, such as `9007199254740993` or `1.10`. */
export class SpelledNumber {
  constructor(readonly text: string) {}

  toString(): string {
    return this.text;
  }
}

function drawMark(): string {
  return `#${crypto.getRandomValues(new Uint32Array(4)).join('-')}#`;
}

/** `JSON.parse`, but a number that would not be written back as it came is a `SpelledNumber`. */
export function parseExactJson(text: string): unknown {
  // Also proves that the text is JSON, on which the pattern relies.
  const plain: unknown = JSON.parse(text);
  let mark: string | undefined;
  const marked = text.replace(STRING_OR_NUMBER, (token) => {
    if (token.startsWith('"') || String(Number(token)) === token) return token;
    mark ??= drawMark();
    return `"${mark}${token}"`;
  });
  const drawn = mark;
  if (drawn === undefined) return plain;
  return JSON.parse(marked, (_, value: unknown) =>
    typeof value === 'string' && value.startsWith(drawn)
      ? new SpelledNumber(value.slice(drawn.length))
      : value,
  );
}

/** `JSON.stringify`, but a `SpelledNumber` is written as it came. */
export function stringifyExactJson(value: unknown, indent?: number): string {
  let mark: string | undefined;
  const markNumber = (_: string, member: unknown) => {
    if (!(member instanceof SpelledNumber)) return member;
    mark ??= drawMark();
    return mark + member.text;
  };
  const text = JSON.stringify(value, markNumber, indent);
  if (mark === undefined) return text;
  const [head, ...marked] = text.split(`"${mark}`);
  return head + marked.map((piece) => piece.replace('"', '')).join('');
}
