import { FORBIDDEN } from '@rainlib/nexus-replay-view';
import { ChevronDown, ChevronUp, Search } from 'lucide-react';
import { type ReactNode, type Ref, useDeferredValue, useEffect, useMemo, useState } from 'react';
import { formatCount, plural } from '../lib/format.js';
import { useParams } from '../lib/route.js';
import { findInSession, MAX_MATCHES, type Match } from '../lib/session/find.js';
import { type Session, useSessionView } from '../lib/session/session.js';
import { Button } from '../ui/controls.js';

interface Find {
  typed: string;
  /** What `matches` are of, which lags behind quick typing. */
  query: string;
  matches: readonly Match[];
  /** The place among them of the one that the reader is at, or -1. */
  rank: number;
  setTyped(text: string): void;
  /** Goes to the next match or the one before, as soon as it is known which that is. */
  jump(back: boolean): void;
}

interface FindOptions {
  current: number;
  isLoading: boolean;
  goTo(index: number): void;
}

export function useFind(session: Session, options: FindOptions): Find {
  const { current, isLoading, goTo } = options;
  const [typed, setTyped] = useState(useParams().find ?? '');
  const query = useDeferredValue(typed);
  const matches = useMemo(() => findInSession(session, query), [session, query]);
  /** By its event and its place there, which hold when other events arrive. */
  const [chosen, setChosen] = useState<{ id: string | undefined; query: string; nth: number }>();
  /** How many matches the reader has asked to go on by, or back by, and has not yet. */
  const [owed, setOwed] = useState(0);
  const firstAt = (index: number) => matches.findIndex((match) => match.index === index);
  const isChosen = chosen?.query === query && chosen.id === session.events[current]?.id;
  const rank = firstAt(current) < 0 ? -1 : firstAt(current) + (isChosen ? chosen.nth : 0);

  useEffect(() => {
    if (owed === 0 || query !== typed) return;
    const before = matches.findLastIndex(({ index }) => index < current);
    const to = (rank >= 0 ? rank : before + Number(owed < 0)) + owed;
    if (!matches[to] && isLoading) return;
    setOwed((count) => count - owed);
    const match = matches.at(to % matches.length);
    if (!match) return;
    const nth = matches.indexOf(match) - firstAt(match.index);
    setChosen({ id: session.events[match.index]?.id, query, nth });
    goTo(match.index);
  });

  return {
    typed,
    query,
    matches,
    rank,
    setTyped(text) {
      setTyped(text);
      setOwed(0);
    },
    jump: (back) => setOwed((count) => count + (back ? -1 : 1)),
  };
}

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
