import type { SessionContent } from '@rainlib/nexus-sdk';
import { ArrowDown, BookOpen, ChevronsUpDown } from 'lucide-react';
import { type ReactNode, useMemo, useRef, useState } from 'react';
import { ConversationPane } from '../conversation/conversation-pane.js';
import { Inspector } from '../inspector/inspector.js';
import { plural } from '../lib/format.js';
import { replaceParams, useParams } from '../lib/route.js';
import type { OpenSession } from '../lib/session/read-session.js';
import { addressOf, bodyOf, type SessionView, SessionViewContext } from '../lib/session/session.js';
import { CallDialog } from '../request/call-dialog.js';
import { Button } from '../ui/controls.js';
import { Panes } from '../ui/detail-page.js';
import { ExpandContext, FindContext, RevealContext } from '../ui/text.js';
import { FindBar, useFind } from './find.js';
import { Controls, SPEEDS, usePlayback } from './playback.js';
import { Timeline } from './timeline.js';
import { useShortcuts } from './use-shortcuts.js';

/** How much of a pane's height one press scrolls. The rest of a page stays in view. */
const PAGE = 0.875;
const LINE = 0.08;

interface PlayerProps {
  /** With at least one event. */
  open: OpenSession;
  current: number;
  /** How many events the whole session has, and when it began. */
  total: number;
  origin: string;
}

export function Player({ open, current, total, origin }: PlayerProps): ReactNode {
  const params = useParams();
  const { session, status } = open;
  const { events, shown, failures } = session;
  const event = events[current] as SessionContent;
  const playback = usePlayback(session, current);
  const { stops, previous, next, goTo, speed } = playback;
  const isLoading = status === 'loading';
  const find = useFind(session, { current, isLoading, goTo });
  const [isExpanded, setExpanded] = useState(false);
  /** The event whose request or reply is open. */
  const [opened, setOpened] = useState<Pick<SessionView, 'session'> & { index: number }>();
  const findField = useRef<HTMLInputElement>(null);
  const conversation = useRef<HTMLDivElement>(null);

  const isTailing = Boolean(params.follow) && !params.event;
  const [seen, setSeen] = useState(events.length);
  if ((isTailing || !params.follow || isLoading) && seen !== events.length) setSeen(events.length);
  const toEnd = () => goTo(params.follow ? shown.at(-1) : stops.at(-1), false);
  const onScrolled = (isAtEnd: boolean) => {
    if (isTailing && !isAtEnd) replaceParams(addressOf(session, current));
    else if (params.follow && isAtEnd && !isTailing && !playback.isOn) toEnd();
  };

  const move = useRef(goTo);
  move.current = goTo;
  const isGrowing = Boolean(params.follow) || status !== 'whole';
  const view = useMemo<SessionView>(
    () => ({
      session,
      isGrowing,
      goTo: (index) => move.current(index),
      openWhole(index) {
        move.current(undefined);
        setOpened({ session, index });
      },
    }),
    [session, isGrowing],
  );

  const scroll = (share: number) => (key: KeyboardEvent) => {
    const pane = (key.target as Element).closest?.('[data-scrolls]') ?? conversation.current;
    pane?.scrollBy(0, pane.clientHeight * (key.shiftKey ? -share : share));
  };
  /** Up and down choose in the timeline and on the scrubber, and otherwise scroll. */
  const chooseOr = (index: number | undefined, share: number) => (key: KeyboardEvent) =>
    key.target === document.body ? scroll(share)(key) : goTo(index);
  const changeSpeed = (by: number) =>
    playback.setSpeed(SPEEDS[SPEEDS.indexOf(speed) + by] ?? speed);
  const back = () => goTo(previous, true);
  const forward = () => goTo(next, true);
  const read = () => goTo(current, false);
  const toFailure = () => goTo([...failures].find((index) => index > current) ?? [...failures][0]);
  useShortcuts({
    ArrowLeft: back,
    k: back,
    ArrowRight: forward,
    j: forward,
    ArrowUp: chooseOr(previous, -LINE),
    ArrowDown: chooseOr(next, LINE),
    PageUp: scroll(-PAGE),
    PageDown: scroll(PAGE),
    ' ': playback.isOn ? playback.toggle : scroll(PAGE),
    Home: () => goTo(stops[0]),
    End: toEnd,
    p: playback.toggle,
    ...(playback.isOn && { Escape: read }),
    '+': () => changeSpeed(1),
    '=': () => changeSpeed(1),
    '-': () => changeSpeed(-1),
    e: () => setExpanded(!isExpanded),
    f: toFailure,
    n: ({ shiftKey }) => find.jump(shiftKey),
    '/': () => findField.current?.select(),
  });

  return (
    <SessionViewContext value={view}>
      <FindContext value={find.query}>
        <Panes
          className="replay-panes"
          first="Conversation"
          panes={{
            Timeline: (
              <Timeline stops={stops} current={current} matches={find.matches} origin={origin} />
            ),
            Conversation: (
              <>
                <FindBar ref={findField} find={find} unread={total - events.length}>
                  <Button
                    icon={ChevronsUpDown}
                    label="Expand all"
                    shortcut="E"
                    show="wide"
                    quiet
                    aria-pressed={isExpanded}
                    onClick={() => setExpanded(!isExpanded)}
                  />
                </FindBar>
                <ExpandContext value={isExpanded}>
                  <ConversationPane
                    ref={conversation}
                    current={current}
                    isPlayback={playback.isOn}
                    isTailing={isTailing}
                    moves={playback.moves}
                    match={find.matches[find.rank]}
                    onScrolled={onScrolled}
                  />
                </ExpandContext>
                <div className="cues">
                  {playback.isOn && (
                    <Button
                      icon={BookOpen}
                      label="Show the whole session"
                      shortcut="Esc"
                      onClick={read}
                    />
                  )}
                  {events.length > seen && (
                    <Button
                      icon={ArrowDown}
                      label={plural(events.length - seen, 'new event')}
                      className="primary"
                      onClick={toEnd}
                    />
                  )}
                </div>
              </>
            ),
            Inspector: (
              <RevealContext value={find.query}>
                <Inspector span={event} body={bodyOf(event)} onRetry={open.retry} />
              </RevealContext>
            ),
          }}
        />
      </FindContext>
      <Controls
        playback={playback}
        current={current}
        total={total}
        onEnd={toEnd}
        onNextFailure={toFailure}
      />
      {opened && <CallDialog {...opened} onClose={() => setOpened(undefined)} />}
    </SessionViewContext>
  );
}
