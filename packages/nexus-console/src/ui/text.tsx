import { findMatches } from '@rainlib/nexus-replay-view';
import { createContext, Fragment, memo, type ReactNode, use, useState } from 'react';
import { cut, formatTime, plural, showControls } from '../lib/format.js';
import { previewJson } from '../lib/json-value.js';
import { LinkButton } from './controls.js';

/** What the reader is looking for. */
export const FindContext = createContext('');

/** The same, within the current event alone. What hides a match there is opened. */
export const RevealContext = createContext('');

/** Whether the reader has asked for every value to be open. */
export const ExpandContext = createContext(false);

/** A one-letter search in a long text would otherwise make an element for each letter. */
const MAX_MARKS = 500;

/** Text longer than this is set in blocks, and the browser lays out only those in view. */
const BLOCK_CHARS = 20_000;

export function Marked({ text }: { text: string }): ReactNode {
  const query = use(FindContext);
  const pieces: ReactNode[] = [];
  let from = 0;
  for (const [start, end] of query ? findMatches(text, query) : []) {
    const mark = <mark key={start}>{showControls(text.slice(start, end))}</mark>;
    pieces.push(showControls(text.slice(from, start)), mark);
    from = end;
    if (pieces.length === 2 * MAX_MARKS) break;
  }
  return [...pieces, showControls(text.slice(from))];
}

/** One line about a value. Right-to-left text is isolated, or it would reorder its neighbours. */
export function Preview({ value, length }: { value: unknown; length: number }): ReactNode {
  return previewJson(value, length).pieces.map((piece, place) => {
    const Tag = /[^ -~]/.test(piece) ? 'bdi' : Fragment;
    return (
      // biome-ignore lint/suspicious/noArrayIndexKey: pieces have no identity but their place
      <Tag key={place}>
        <Marked text={piece} />
      </Tag>
    );
  });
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

/** Text of any length. Only its start is laid out until the reader asks for all, or finds more. */
export const LongText = memo(function LongText(props: { text: string; limit: number }): ReactNode {
  const { text, limit } = props;
  const query = use(RevealContext);
  const [showsAll, setShowsAll] = useState(false);
  const hidesMatch = () =>
    !findMatches(text.slice(Math.max(0, limit - query.length)), query).next().done;
  // A button that hides less than a line saves nothing.
  if (use(ExpandContext) || showsAll || text.length <= limit * 1.2 || (query && hidesMatch())) {
    return <Blocks text={text} />;
  }
  return (
    <>
      <Blocks text={cut(text, limit)} />
      {'… '}
      <LinkButton onClick={() => setShowsAll(true)}>
        Show all ({plural(text.length, 'character')})
      </LinkButton>
    </>
  );
});

export function Time({ at }: { at: string }): ReactNode {
  return <time title={at}>{formatTime(at)}</time>;
}

/** An ID of this many characters fits any column. */
const SHORT_CHARS = 18;
/** IDs that one program makes tend to differ only here. */
const TAIL_CHARS = 8;

/** An ID in a table. A long one gives way in its middle, and is whole in its tooltip. */
export function Id({ text }: { text: string }): ReactNode {
  const characters = [...showControls(text)];
  if (characters.length <= SHORT_CHARS) return characters.join('');
  return (
    <span className="long-id" title={text}>
      <span>{characters.slice(0, -TAIL_CHARS).join('')}</span>
      {characters.slice(-TAIL_CHARS).join('')}
    </span>
  );
}

/** With `row`, the link covers its whole row. */
export function IdLink(props: { text: string; href: string; row?: boolean }): ReactNode {
  const { text, href, row } = props;
  return (
    <a className={row ? 'id row-link' : 'id'} href={href} title={text} aria-label={text}>
      <Id text={text} />
    </a>
  );
}
