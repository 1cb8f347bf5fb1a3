import { FORBIDDEN } from '@rainlib/nexus-replay-view';
import { ChevronDown, ChevronUp, Search } from 'lucide-react';
import { type ReactNode, type Ref, useMemo } from 'react';
import { formatCount, plural } from '../lib/format.js';
import { MAX_MATCHES } from '../lib/session/find.js';
import { useSessionView } from '../lib/session/session-view.js';
import { Button } from '../ui/button.js';
import type { Find } from './use-find.js';

interface FindBarProps {
  ref: Ref<HTMLInputElement>;
  find: Find;
  /** How many of the session's events have not been read. */
  unread: number;
  /** The pane's other controls. */
  children: ReactNode;
}

/** Says what a search left out, so that "0 matches" never claims more than is known. */
function Unsearched({ find, unread }: Pick<FindBarProps, 'find' | 'unread'>): ReactNode {
  const { events, steps } = useSessionView().session;
  const lacking = useMemo(
    () => events.filter(({ text }, index) => text === undefined && !steps[index]?.about),
    [events, steps],
  );
  const isDenied = lacking.some((event) => event.contentUnavailable === FORBIDDEN);
  const why = isDenied ? 'whose bodies need trace.content.view' : 'without a body';
  const match = find.matches[find.rank];
  const notes = [
    match && !match.entry && 'This match is in the inspector.',
    unread > 0 && `Not read yet: ${plural(unread, 'event')}.`,
    lacking.length > 0 && `Not searched: ${plural(lacking.length, 'event')} ${why}.`,
  ].filter(Boolean);
  return notes.length > 0 && <p className="pane-note">{notes.join(' ')}</p>;
}

export function FindBar({ ref, find, unread, children }: FindBarProps): ReactNode {
  const { typed, matches, rank, jump } = find;
  const step = { show: 'never', quiet: true, disabled: matches.length === 0 } as const;
  return (
    <>
      <div className="pane-bar find-bar">
        <Search />
        <input
          ref={ref}
          type="search"
          aria-label="Find text"
          placeholder="Find in this session"
          spellCheck={false}
          value={typed}
          onChange={(event) => find.setTyped(event.target.value)}
          onKeyDown={(event) => {
            if (event.nativeEvent.isComposing) return;
            if (event.key === 'Enter') jump(event.shiftKey);
            if (event.key === 'Escape') event.currentTarget.blur();
          }}
        />
        {typed ? (
          <>
            <output className="muted">
              {rank >= 0 && `${formatCount(rank + 1)} of `}
              {plural(matches.length, 'match', 'matches')}
              {matches.length >= MAX_MATCHES ? ' or more' : unread > 0 && ' so far'}
            </output>
            <Button icon={ChevronUp} label="Previous match" {...step} onClick={() => jump(true)} />
            <Button icon={ChevronDown} label="Next match" {...step} onClick={() => jump(false)} />
          </>
        ) : (
          <kbd>/</kbd>
        )}
        {children}
      </div>
      {typed && <Unsearched find={find} unread={unread} />}
    </>
  );
}
