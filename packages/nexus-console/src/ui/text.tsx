import { createContext, memo, type ReactNode, use, useState } from 'react';
import { formatTime, plural, showControls } from '../lib/format.js';
import { cut } from '../lib/json-value.js';

/** What the reader is looking for, from `findPattern`. */
export const FindContext = createContext<RegExp | undefined>(undefined);

/** A one-letter search in a long text would otherwise make an element for each letter. */
const MAX_MARKS = 200;

/** Each press shows this many times more, so the longest body is three presses away. */
const GROWTH = 16;

/** How much is shown after a match that lies past the usual cut. */
const MATCH_CONTEXT_CHARS = 200;

/** A match further in than this is not opened unasked: laying out the text would stall a step. */
const MAX_REVEALED_CHARS = 20_000;

export function Marked({ text }: { text: string }): ReactNode {
  const pattern = use(FindContext);
  const shown = showControls(text);
  if (!pattern) return shown;
  const pieces = shown.split(pattern, MAX_MARKS * 2);
  const rest = shown.slice(pieces.join('').length);
  return [...pieces, rest].map((piece, index) =>
    // biome-ignore lint/suspicious/noArrayIndexKey: pieces have no identity but their place
    index % 2 === 1 && piece ? <mark key={index}>{piece}</mark> : piece,
  );
}

/** Text of any length. Only its start is laid out until the reader asks for more. */
export const LongText = memo(function LongText(props: { text: string; limit: number }): ReactNode {
  const { text } = props;
  const pattern = use(FindContext);
  const [limit, setLimit] = useState(props.limit);
  const match = pattern ? text.slice(0, MAX_REVEALED_CHARS).search(pattern) : -1;
  const wanted = Math.max(limit, match < 0 ? 0 : match + MATCH_CONTEXT_CHARS);
  // A button that hides less than a line saves nothing.
  const shown = text.length <= wanted * 1.2 ? text : cut(text, wanted);
  return (
    <>
      <Marked text={shown} />
      {shown.length < text.length && (
        <>
          {'… '}
          <button type="button" className="link" onClick={() => setLimit(wanted * GROWTH)}>
            Show more ({plural(text.length - shown.length, 'character')})
          </button>
        </>
      )}
    </>
  );
});

export function Time({ at }: { at: string }): ReactNode {
  return <time title={at}>{formatTime(at)}</time>;
}
