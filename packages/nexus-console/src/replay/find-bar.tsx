import { ChevronDown, ChevronUp, Search } from 'lucide-react';
import type { ReactNode, Ref } from 'react';
import { formatCount, plural } from '../lib/format.js';
import { Button } from '../ui/button.js';

interface FindBarProps {
  ref: Ref<HTMLInputElement>;
  query: string;
  onQuery(query: string): void;
  /** The positions of the events whose body matches. */
  matches: readonly number[];
  current: number;
  /** How many bodies have not been read, and so were not searched. */
  unread: number;
  readingAll: boolean;
  onReadAll(readAll: boolean): void;
  onJump(earlier: boolean): void;
}

export function FindBar(props: FindBarProps): ReactNode {
  const { query, matches, unread, readingAll, onJump } = props;
  const rank = matches.indexOf(props.current) + 1;
  const jump = { show: 'never', quiet: true, disabled: matches.length === 0 } as const;
  return (
    <>
      <div className="pane-bar find-bar">
        <Search />
        <input
          ref={props.ref}
          type="search"
          aria-label="Find text"
          placeholder="Find in the bodies loaded"
          spellCheck={false}
          value={query}
          onChange={(event) => props.onQuery(event.target.value)}
          onKeyDown={(event) => {
            if (event.nativeEvent.isComposing) return;
            if (event.key === 'Enter') onJump(event.shiftKey);
            if (event.key === 'Escape') event.currentTarget.blur();
          }}
        />
        {query ? (
          <>
            <output className="muted">
              {rank > 0 && `${formatCount(rank)} of `}
              {plural(matches.length, 'match', 'matches')}
            </output>
            <Button
              icon={ChevronUp}
              label="Previous match"
              {...jump}
              onClick={() => onJump(true)}
            />
            <Button icon={ChevronDown} label="Next match" {...jump} onClick={() => onJump(false)} />
          </>
        ) : (
          <kbd>/</kbd>
        )}
      </div>
      {unread > 0 && (
        <p className="find-unread">
          {plural(unread, 'body', 'bodies')} not loaded, and not searched.{' '}
          <button type="button" className="link" onClick={() => props.onReadAll(!readingAll)}>
            {readingAll ? 'Stop loading' : 'Load all'}
          </button>
        </p>
      )}
    </>
  );
}
