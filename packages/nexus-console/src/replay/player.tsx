import { findGaps, stepOf } from '@rainlib/nexus-replay-view';
import type { SessionEvent } from '@rainlib/nexus-sdk';
import { type ReactNode, useDeferredValue, useEffect, useMemo, useRef, useState } from 'react';
import { Inspector } from '../inspector/inspector.js';
import type { Reader } from '../lib/api.js';
import { conversationAt, isFailure } from '../lib/conversation.js';
import { bodyMatches, findPattern } from '../lib/find-text.js';
import type { Params } from '../lib/route.js';
import { useBodies } from '../lib/use-bodies.js';
import { Notice } from '../ui/notice.js';
import { Panes } from '../ui/panes.js';
import { FindContext } from '../ui/text.js';
import { Controls } from './controls.js';
import { ConversationPane } from './conversation-pane.js';
import { FindBar } from './find-bar.js';
import { Timeline } from './timeline.js';
import { SPEEDS, usePlayback } from './use-playback.js';
import { useShortcuts } from './use-shortcuts.js';

/** Enough that the next step finds its body there, without reading what nobody asked to see. */
const READ_AHEAD = 3;

/** Earlier bodies are asked for this many at a time, until the conversation pane is full. */
const READ_BEHIND = 8;

/** A few screens of conversation. Drawing no more keeps a step as quick at event 1,000 as at 1. */
const ENTRIES_PER_PAGE = 30;

interface PlayerProps {
  reader: Reader;
  /** At least one. */
  events: readonly SessionEvent[];
  params: Params;
}

/** The nearest of `positions` after or before `current`, going round at the ends. */
function cycle(positions: readonly number[], current: number, back = false): number | undefined {
  if (back) return positions.findLast((position) => position < current) ?? positions.at(-1);
  return positions.find((position) => position > current) ?? positions[0];
}

export function Player({ reader, events, params }: PlayerProps): ReactNode {
  const bodies = useBodies(reader, events);
  const playback = usePlayback(events, params, bodies);
  const { current, stops, goTo, speed } = playback;
  const event = events[current] as SessionEvent;
  const gaps = useMemo(() => findGaps(events.map((each) => stepOf(each))), [events]);
  const [entryLimit, setEntryLimit] = useState(ENTRIES_PER_PAGE);
  const [readAll, setReadAll] = useState(false);
  const [query, setQuery] = useState('');
  const settledQuery = useDeferredValue(query);
  const pattern = useMemo(() => findPattern(settledQuery), [settledQuery]);
  const findField = useRef<HTMLInputElement>(null);

  const where = (test: (event: SessionEvent) => boolean) =>
    events.flatMap((each, index) => (test(each) ? [index] : []));
  const failures = where((each) => isFailure(each, bodies.get(each)));
  const matches = pattern ? where((each) => bodyMatches(bodies.get(each), pattern)) : [];
  const conversation = conversationAt(events, current, (each) => bodies.get(each));
  const { start, entries } = conversation;

  useEffect(() => {
    const ahead = stops.filter((stop) => stop > current).slice(0, READ_AHEAD);
    // One entry more than is drawn, because the oldest may be the tail of a streamed message.
    const behind = entries.length > entryLimit ? 0 : READ_BEHIND;
    bodies.want([
      event,
      ...ahead.map((stop) => events[stop] as SessionEvent),
      ...events.slice(Math.max(0, start - behind), start).reverse(),
      ...(readAll ? events : []),
    ]);
  }, [bodies, events, event, current, stops, start, entries.length, entryLimit, readAll]);

  const changeSpeed = (by: number) =>
    playback.setSpeed(SPEEDS[(SPEEDS as readonly number[]).indexOf(speed) + by] ?? speed);
  const back = () => goTo(playback.previous);
  const forward = () => goTo(playback.next);
  const toFailure = () => goTo(cycle(failures, current));
  const toMatch = (earlier: boolean) => goTo(cycle(matches, current, earlier));
  useShortcuts({
    ArrowLeft: back,
    ArrowUp: back,
    k: back,
    ArrowRight: forward,
    ArrowDown: forward,
    j: forward,
    Home: () => goTo(stops[0]),
    End: () => goTo(stops.at(-1)),
    ' ': playback.toggle,
    '+': () => changeSpeed(1),
    '=': () => changeSpeed(1),
    '-': () => changeSpeed(-1),
    f: toFailure,
    n: () => toMatch(false),
    N: () => toMatch(true),
    '/': () => findField.current?.select(),
  });

  const view = { events, bodies, gaps, current, goTo };
  return (
    <FindContext value={pattern}>
      {playback.isLost && (
        <Notice tone="warning">
          The event in the link is not in this view, which starts at the first event instead.
        </Notice>
      )}
      <Panes
        className="replay-panes"
        first="Conversation"
        panes={{
          Timeline: <Timeline {...view} stops={stops} only={params.only} />,
          Conversation: (
            <>
              <FindBar
                ref={findField}
                query={query}
                onQuery={setQuery}
                matches={matches}
                current={current}
                unread={query ? where((each) => !bodies.get(each)).length : 0}
                readingAll={readAll}
                onReadAll={setReadAll}
                onJump={toMatch}
              />
              <ConversationPane
                {...view}
                conversation={conversation}
                limit={entryLimit}
                onShowEarlier={() => setEntryLimit(entryLimit + ENTRIES_PER_PAGE)}
              />
            </>
          ),
          Inspector: (
            <Inspector span={event} body={bodies.get(event)} onRetry={bodies.retryFailed} />
          ),
        }}
      />
      <Controls
        playback={playback}
        total={events.length}
        type={event.replay.type}
        failures={failures}
        onNextFailure={toFailure}
      />
    </FindContext>
  );
}
