import type { TranscriptEntry } from '@rainlib/nexus-replay-view';
import {
  type ReactNode,
  type RefObject,
  type UIEvent,
  use,
  useLayoutEffect,
  useMemo,
  useRef,
} from 'react';
import type { Match } from '../lib/session/find.js';
import { useSessionView } from '../lib/session/session.js';
import { FindContext } from '../ui/text.js';
import { EntryList } from './entry-list.js';

/** A reader who is this near the end is at it. */
const END_PX = 24;

interface ConversationProps {
  ref: RefObject<HTMLDivElement | null>;
  current: number;
  /** Whether the events after the current one are hidden. */
  isPlayback: boolean;
  /** Follow keeps the end in view. */
  isTailing: boolean;
  /** Rises at each move, also to where the reader was before they scrolled. */
  moves: number;
  match: Match | undefined;
  /** The reader has scrolled to the end, or away from it. */
  onScrolled(toEnd: boolean): void;
}

/** Shows the current entry. Of one taller than the pane, it shows what the reader came for. */
function scrollToCurrent(pane: HTMLElement, nth = 0): void {
  const entry = pane.querySelector('[aria-current]');
  if (!entry) return;
  const own = (selector: string) =>
    [...entry.querySelectorAll(selector)].filter((each) => each.closest('.entry') === entry);
  const marks = own('mark');
  const mark = marks[nth] ?? marks.at(-1);
  mark?.classList.add('current');
  const [box, view] = [entry.getBoundingClientRect(), pane.getBoundingClientRect()];
  const isAway = box.top > view.bottom || box.bottom < view.top;
  if (box.height < view.height) entry.scrollIntoView({ block: isAway ? 'center' : 'nearest' });
  else if (mark) mark.scrollIntoView({ block: 'center' });
  else {
    entry.scrollIntoView({ block: entry.matches('[data-streamed]') ? 'end' : 'start' });
    own('[data-current]')[0]?.scrollIntoView({ block: 'nearest' });
  }
}

export function ConversationPane(props: ConversationProps): ReactNode {
  const { ref, current, isPlayback, isTailing, moves, match } = props;
  const { session } = useSessionView();
  const entry = match?.entry ?? session.entryAt.get(current);
  const focus = useMemo(() => {
    const path: TranscriptEntry[] = [];
    for (let each = entry; each; each = each.parent) path.push(each);
    return { current, path };
  }, [current, entry]);

  /** Tells the reader's scrolling from the page's own. */
  const lastTop = useRef(0);
  const scroll = (move: (pane: HTMLElement) => void) => {
    if (!ref.current) return;
    move(ref.current);
    lastTop.current = ref.current.scrollTop;
  };
  const show = (pane: HTMLElement) => {
    pane.querySelector('mark.current')?.classList.remove('current');
    scrollToCurrent(pane, match?.nth);
  };
  const query = use(FindContext);
  // biome-ignore-start lint/correctness/useExhaustiveDependencies: only these move the reader
  useLayoutEffect(() => scroll(show), [session.events[current]?.id, moves]);
  useLayoutEffect(() => match && scroll(show), [query]);
  useLayoutEffect(() => {
    if (isTailing) scroll((pane) => pane.scrollTo(0, pane.scrollHeight));
  }, [isTailing, session, moves]);
  // biome-ignore-end lint/correctness/useExhaustiveDependencies: as above

  const onScroll = ({ currentTarget: pane }: UIEvent<HTMLElement>) => {
    const isAtEnd = pane.scrollHeight - pane.scrollTop - pane.clientHeight < END_PX;
    const by = pane.scrollTop - lastTop.current;
    lastTop.current = pane.scrollTop;
    if (isAtEnd ? by > 0 : by < 0) props.onScrolled(isAtEnd);
  };
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <div ref={ref} className="conversation" tabIndex={0} data-lazy-root onScroll={onScroll}>
      <EntryList entries={session.roots} until={isPlayback ? current : undefined} focus={focus} />
    </div>
  );
}
