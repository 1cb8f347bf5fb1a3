import { ChevronDown, ChevronUp, Search } from 'lucide-react';
import type { ReactNode, Ref } from 'react';
import { formatCount, plural } from '../lib/format.js';
import { Button } from '../ui/button.js';
import { Notice } from '../ui/notice.js';
import type { Found } from './use-find.js';

interface FindBarProps {
  ref: Ref<HTMLInputElement>;
  query: string;
  onQuery(query: string): void;
  found: Found;
  /** The position in the session of the current event. */
  position: number;
  onJump(earlier: boolean): void;
}

/** Says what a search left out, so that "0 matches" never claims more than is known. */
function Unsearched({ found }: { found: Found }): ReactNode {
  const { unread, withoutBody, error } = found;
  if (error) {
    return (
      <Notice tone="error" onRetry={found.retry}>
        {plural(unread, 'event')} not searched. {error}
      </Notice>
    );
  }
  if (unread > 0) return <p className="pane-note">Searching… {plural(unread, 'event')} to go.</p>;
  return (
    withoutBody > 0 && (
      <p className="pane-note">Not searched: {plural(withoutBody, 'event')} without a body.</p>
    )
  );
}

export function FindBar(props: FindBarProps): ReactNode {
  const { query, found, onJump } = props;
  const { matches, unread } = found;
  const rank = matches.indexOf(props.position) + 1;
  const jump = { show: 'never', quiet: true, disabled: matches.length === 0 } as const;
  return (
    <>
      <div className="pane-bar find-bar">
        <Search />
        <input
          ref={props.ref}
          type="search"
          aria-label="Find text"
          placeholder="Find in this session"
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
              {unread > 0 && ' so far'}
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
      {query && <Unsearched found={found} />}
    </>
  );
}
