import { useDeferredValue, useEffect, useMemo, useState } from 'react';
import { useParams } from '../lib/route.js';
import { findInSession, type Match } from '../lib/session/find.js';
import type { Session } from '../lib/session/session.js';

export interface Find {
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
