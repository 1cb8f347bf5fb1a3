import { describeGap } from '@rainlib/nexus-replay-view';
import { Fragment, type ReactNode, useEffect, useLayoutEffect, useRef } from 'react';
import type { Conversation, Entry } from '../lib/conversation.js';
import { plural } from '../lib/format.js';
import { Button } from '../ui/button.js';
import { Loading } from '../ui/notice.js';
import { EntryCard } from './entry-card.js';
import type { SessionView } from './session-view.js';

interface ConversationProps extends SessionView {
  conversation: Conversation;
  /** How many of the latest entries to draw. */
  limit: number;
  onShowEarlier(): void;
}

function scrollToCurrent(scroller: HTMLElement | null): void {
  const entry = scroller?.querySelector('[aria-current]');
  if (!entry) return;
  // The end first, so that an entry taller than the pane is left showing its start.
  entry.scrollIntoView({ block: 'end' });
  if (entry.clientHeight > (scroller?.clientHeight ?? 0)) entry.scrollIntoView({ block: 'start' });
}

export function ConversationPane(props: ConversationProps): ReactNode {
  const { events, bodies, gaps, current, goTo, conversation, limit } = props;
  const { entries, start } = conversation;
  const isCurrent = (entry: Entry) => entry.indexes.includes(current);
  // A result can answer a call from long before, which is then drawn out of its turn.
  const shown = entries.filter((entry, at) => at >= entries.length - limit || isCurrent(entry));

  const scroller = useRef<HTMLDivElement>(null);
  /** The event at which the reader scrolled or clicked. Arriving bodies then leave the view alone. */
  const touchedAt = useRef(-1);
  const touch = () => {
    touchedAt.current = current;
  };
  const currentBody = events[current] && bodies.get(events[current]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: these are what moves the current entry
  useLayoutEffect(() => {
    if (touchedAt.current === current) return;
    touchedAt.current = -1;
    scrollToCurrent(scroller.current);
  }, [current, currentBody, start]);
  useEffect(() => {
    const observer = new ResizeObserver(() => scrollToCurrent(scroller.current));
    if (scroller.current) observer.observe(scroller.current);
    return () => observer.disconnect();
  }, []);

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <div ref={scroller} className="conversation" tabIndex={0} onWheel={touch} onPointerDown={touch}>
      <div className="earlier">
        {entries.length > limit ? (
          <Button label="Show earlier" onFocus={touch} onClick={props.onShowEarlier} />
        ) : (
          start > 0 && <Loading />
        )}
      </div>
      {shown.map((entry) => {
        const gap = gaps.get(entry.index);
        return (
          <Fragment key={entry.event.id}>
            {gap && <div className="gap">{describeGap(gap)}</div>}
            <div className="entry" aria-current={isCurrent(entry) || undefined}>
              <EntryCard entry={entry} events={events} body={bodies.get(entry.event)} goTo={goTo} />
            </div>
          </Fragment>
        );
      })}
      {current === 0 && events.length > 1 && (
        <p className="later">
          {plural(events.length - 1, 'more event')}. Step with <kbd>→</kbd>, play with{' '}
          <kbd>Space</kbd>, or{' '}
          <button type="button" className="link" onClick={() => goTo(events.length - 1)}>
            go to the end
          </button>
          .
        </p>
      )}
    </div>
  );
}
