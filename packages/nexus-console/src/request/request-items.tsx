import {
  displayJson,
  type MarkedItem as Item,
  plainText,
  reasonsFor,
  type ToolView,
} from '@rainlib/nexus-replay-view';
import { diffWordsWithSpace } from 'diff';
import { type ReactNode, useMemo, useState } from 'react';
import { MESSAGE_CHARS, Parts, ToolValue, Value } from '../conversation/parts.js';
import { TOOL_LABELS, ToolHeading } from '../conversation/tool-card.js';
import { asLabel, formatCount, plural, showControls } from '../lib/format.js';
import { readMarker } from '../lib/json-value.js';
import { Fold, LinkButton } from '../ui/controls.js';
import { EventIcon, roleLook } from '../ui/event-icon.js';
import { LongText } from '../ui/text.js';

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
function useEdits(before: string | undefined, after: string | undefined): ReactNode[] | undefined {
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

export function Change({ change, count }: { change: Item['change']; count?: number }): ReactNode {
  if (change === undefined || change === 'same') return null;
  return (
    <span className={`tag change ${change}`}>
      {count !== undefined && `${formatCount(count)} `}
      {change}
    </span>
  );
}

function Before({ item }: { item: Item }): ReactNode {
  return (
    <>
      <p className="muted json">{showControls(reasonsFor(item)[0] ?? '')}</p>
      <Fold summary="What it was before">
        <Value value={item.before?.value} />
      </Fold>
    </>
  );
}

function drawTool(tool: ToolView): ReactNode {
  return (
    <div className="tool-card">
      <ToolHeading tool={tool} failed={tool.phase === 'failed'} />
      <div className="tool-row">
        <span className="muted">{TOOL_LABELS[tool.phase]}</span>
        <ToolValue tool={tool} />
      </div>
    </div>
  );
}

export function RequestMessage({ item }: { item: Item }): ReactNode {
  const { value, before, change } = item;
  const view = useMemo(() => item.view?.(), [item]);
  const edits = useEdits(plainText(before), before && plainText(item));
  if (!view || readMarker(value)) return <Value value={value} />;
  const look = roleLook(view.role);
  return (
    <div className={`message look-${look}`}>
      <EventIcon look={look} />
      <header>
        <strong className="role">{asLabel(view.role)}</strong>
        <Change change={change} />
      </header>
      <div className="message-parts">
        {edits ? (
          <p className="prose">{edits}</p>
        ) : (
          <Parts parts={view.parts} limit={MESSAGE_CHARS} drawTool={drawTool} />
        )}
        {change === 'changed' && !edits && <Before item={item} />}
      </div>
    </div>
  );
}

/** A tool or a setting. */
export function NamedItem({ item }: { item: Item }): ReactNode {
  const { name = '', value, change } = item;
  const before = item.before?.value;
  const isChanged = change === 'changed';
  const edits = useEdits(
    isChanged ? displayJson(before) : undefined,
    isChanged ? displayJson(value) : undefined,
  );
  const isScalar = typeof before !== 'object' && typeof value !== 'object';
  return (
    <div className="named-item">
      <strong className="id">{asLabel(name)}</strong>
      <div>
        {isChanged && isScalar ? (
          <p className="json">
            <del>
              <LongText text={String(before)} limit={MESSAGE_CHARS} />
            </del>{' '}
            <ins>
              <LongText text={String(value)} limit={MESSAGE_CHARS} />
            </ins>
          </p>
        ) : edits ? (
          <p className="json">{edits}</p>
        ) : (
          <Value value={value} />
        )}
        {isChanged && !edits && !isScalar && <Before item={item} />}
      </div>
      <Change change={change} />
    </div>
  );
}
