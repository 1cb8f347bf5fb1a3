import { diffWordsWithSpace } from 'diff';
import { type ReactNode, useMemo, useState } from 'react';
import { plural, showControls } from '../lib/format.js';
import { LinkButton } from '../ui/button.js';

/** Two texts that differ in more words than this are easier to read apart, and slow to compare. */
const MAX_EDITS = 400;

/** So much stays in view on each side of an edit, and then the rest of that sentence. */
const CONTEXT_CHARS = 120;
const SENTENCE_CHARS = 400;
const SENTENCE_END = /\n|[.!?] /g;

/** Text that did not change. Its middle is folded, so that each edit shows in its own sentence. */
function Unchanged({ text }: { text: string }): ReactNode {
  const [isOpen, setIsOpen] = useState(false);
  const most = CONTEXT_CHARS + SENTENCE_CHARS;
  if (isOpen || text.length <= 3 * most) return showControls(text);
  const endsWithin = (from: number) =>
    [...text.slice(from, from + SENTENCE_CHARS).matchAll(SENTENCE_END)].map(
      (match) => from + match.index + match[0].length,
    );
  const head = endsWithin(CONTEXT_CHARS)[0] ?? most;
  const tail = endsWithin(text.length - most).at(-1) ?? text.length - most;
  return (
    <>
      {showControls(text.slice(0, head))}
      <LinkButton className="fold-text" onClick={() => setIsOpen(true)}>
        Show {plural(tail - head, 'unchanged character')}
      </LinkButton>
      {showControls(text.slice(tail))}
    </>
  );
}

/** The new text, with the words that came and went marked in it. */
export function useEdits(
  before: string | undefined,
  after: string | undefined,
): ReactNode[] | undefined {
  return useMemo(() => {
    if (before === undefined || after === undefined || before === after) return undefined;
    const edits = diffWordsWithSpace(before, after, { maxEditLength: MAX_EDITS });
    return edits?.map(({ added, removed, value }, place) => {
      const Tag = added ? 'ins' : 'del';
      // biome-ignore-start lint/suspicious/noArrayIndexKey: edits have no identity but their place
      if (added || removed) return <Tag key={place}>{showControls(value)}</Tag>;
      return <Unchanged key={place} text={value} />;
      // biome-ignore-end lint/suspicious/noArrayIndexKey: as above
    });
  }, [before, after]);
}
