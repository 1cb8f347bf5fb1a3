import { createContext, memo, type ReactNode, use, useState } from 'react';
import { formatTime, plural, showControls } from '../lib/format.js';
import { cut } from '../lib/json-value.js';

/** What the reader is looking for, from `findPattern`. */
export const FindContext = createContext<RegExp | undefined>(undefined);

/** The same, within the current event alone. What hides a match there is opened. */
export const RevealContext = createContext<RegExp | undefined>(undefined);

/** A one-letter search in a long text would otherwise make an element for each letter. */
const MAX_MARKS = 200;

/** Text longer than this is set in blocks, and the browser lays out only those in view. */
const BLOCK_CHARS = 20_000;

/** How much is shown on each side of a match that lies past the usual cut. */
const MATCH_CONTEXT_CHARS = 200;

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

/** The text around the first match, if that is not within the first `from` characters. */
function excerpt(
  text: string,
  pattern: RegExp | undefined,
  from: number,
): [number, number] | undefined {
  const match = pattern?.exec(text);
  const end = match ? match.index + match[0].length : 0;
  if (!match || end <= from) return undefined;
  const start = cut(text, Math.max(0, match.index - MATCH_CONTEXT_CHARS)).length;
  return [start, cut(text, end + MATCH_CONTEXT_CHARS).length];
}

/** Text of any length. Only its start and a match are laid out until the reader asks for all. */
export const LongText = memo(function LongText(props: { text: string; limit: number }): ReactNode {
  const { text, limit } = props;
  const pattern = use(RevealContext);
  const [showsAll, setShowsAll] = useState(false);
  // A button that hides less than a line saves nothing.
  if (showsAll || text.length <= limit * 1.2) return <Blocks text={text} />;
  const [start, end] = excerpt(text, pattern, limit) ?? [0, limit];
  const isApart = start > limit;
  if (!isApart && end >= text.length) return <Blocks text={text} />;
  return (
    <>
      <Blocks text={cut(text, isApart ? limit : end)} />
      {isApart && <span className="muted"> […] </span>}
      {isApart && <Marked text={text.slice(start, end)} />}
      {end < text.length ? '… ' : ' '}
      <button type="button" className="link" onClick={() => setShowsAll(true)}>
        Show all ({plural(text.length, 'character')})
      </button>
    </>
  );
});

export function Time({ at }: { at: string }): ReactNode {
  return <time title={at}>{formatTime(at)}</time>;
}
