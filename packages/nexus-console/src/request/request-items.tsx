import { displayJson, type ToolView } from '@rainlib/nexus-replay-view';
import { diffWordsWithSpace } from 'diff';
import { type ReactNode, useMemo } from 'react';
import { MESSAGE_CHARS, Parts, Value } from '../conversation/parts.js';
import { TOOL_LABELS, ToolHeading } from '../conversation/tool-card.js';
import { asLabel, formatCount, showControls } from '../lib/format.js';
import { readMarker } from '../lib/markers.js';
import type { Item } from '../lib/request/compare.js';
import { messageView, plainText } from '../lib/request/message-view.js';
import { EventIcon, roleLook } from '../ui/event-icon.js';
import { Fold } from '../ui/fold.js';
import { LongText } from '../ui/text.js';

/** Two texts that differ in more words than this are easier to read apart, and slow to compare. */
const MAX_EDITS = 400;

export function Change({ change, count }: { change: Item['change']; count?: number }): ReactNode {
  if (change === undefined || change === 'same') return null;
  return (
    <span className={`tag change ${change}`}>
      {count !== undefined && `${formatCount(count)} `}
      {change}
    </span>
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
      return <LongText key={place} text={value} limit={MESSAGE_CHARS} />;
      // biome-ignore-end lint/suspicious/noArrayIndexKey: as above
    });
  }, [before, after]);
}

function Before({ item }: { item: Item }): ReactNode {
  return (
    <Fold summary="What it was before">
      <Value value={item.before} />
    </Fold>
  );
}

function drawTool(tool: ToolView): ReactNode {
  return (
    <div className="tool-card">
      <ToolHeading tool={tool} failed={tool.phase === 'failed'} />
      <div className="tool-row">
        <span className="muted">{TOOL_LABELS[tool.phase]}</span>
        <Value value={tool.value} />
      </div>
    </div>
  );
}

/** `speaker` names an item that has no role of its own. */
export function RequestMessage({ item, speaker }: { item: Item; speaker: string }): ReactNode {
  const { value, before, change } = item;
  const view = useMemo(() => messageView(value, speaker), [value, speaker]);
  const edits = useEdits(change === 'changed' ? plainText(before) : undefined, plainText(value));
  if (readMarker(value)) return <Value value={value} />;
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
  const { name = '', value, before, change } = item;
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
