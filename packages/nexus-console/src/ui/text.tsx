import { createContext, memo, type ReactNode, use, useState } from 'react';
import { formatTime, plural, showControls } from '../lib/format.js';
import { cut } from '../lib/json-value.js';

/** What the reader is looking for, from `findPattern`. */
export const FindContext = createContext<RegExp | undefined>(undefined);

/** A one-letter search in a long text would otherwise make an element for each letter. */
const MAX_MARKS = 200;

/** Text longer than this is set in blocks, and the browser lays out only those in view. */
const BLOCK_CHARS = 20_000;

/** How much is shown after a match that lies past the usual cut. */
const MATCH_CONTEXT_CHARS = 200;

/** A match further in than this is not opened unasked: laying out the text would stall a step. */
const MAX_REVEALED_CHARS = 16_000;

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

function Blocks({ text }: { text: string }): ReactNode {
  if (text.length <= BLOCK_CHARS) return <Marked text={text} />;
  const blocks: ReactNode[] = [];
  for (let start = 0; start < text.length; ) {
    const most = cut(text.slice(start), BLOCK_CHARS);
    // A block that ends where a line does leaves no seam.
    const block = most.slice(0, most.lastIndexOf('\n') + 1) || most;
    blocks.push(
      <span key={start} className="text-block">
        <Marked text={block} />
      </span>,
    );
    start += block.length;
  }
  return blocks;
}

/** Text of any length. Only its start is laid out until the reader asks for all. */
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
      <Blocks text={shown} />
      {shown.length < text.length && (
        <>
          {'… '}
          <button type="button" className="link" onClick={() => setLimit(text.length)}>
            Show all ({plural(text.length, 'character')})
          </button>
        </>
      )}
    </>
  );
});

export function Time({ at }: { at: string }): ReactNode {
  return <time title={at}>{formatTime(at)}</time>;
}
