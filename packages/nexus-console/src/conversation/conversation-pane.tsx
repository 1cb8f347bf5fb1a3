import { type ReactNode, use, useState } from 'react';
import { formatCount } from '../lib/format.js';
import { type Conversation, entriesToDraw } from '../lib/session/conversation.js';
import { useSessionView } from '../lib/session/session-view.js';
import { Button } from '../ui/button.js';
import { Loading } from '../ui/notice.js';
import { FindContext } from '../ui/text.js';
import { EntryList } from './entry-list.js';
import { useScrollToCurrent } from './use-scroll-to-current.js';

interface ConversationProps {
  conversation: Conversation;
  /** How many of the latest entries to draw. */
  limit: number;
  onShowEarlier(): void;
  onGoToEnd(): void;
}

export function ConversationPane({
  conversation,
  limit,
  onShowEarlier,
  onGoToEnd,
}: ConversationProps): ReactNode {
  const { outline, start, current, isAtEnd, goTo } = useSessionView();
  const { entries, from, focus } = conversation;
  const place = `${outline.events[current]?.id} ${use(FindContext)}`;
  const { scroller, touch, hold } = useScrollToCurrent(place, focus?.stream !== undefined);
  const [wentBack, setWentBack] = useState(false);

  // Once pressed the button stays, whatever it says, so that it keeps the keyboard's focus.
  const earlier = (): ReactNode => {
    if (entries.length > limit || (from > 0 && wentBack)) {
      const showEarlier = () => {
        hold();
        setWentBack(true);
        onShowEarlier();
      };
      return <Button label="Show earlier" onFocus={touch} onClick={showEarlier} />;
    }
    if (from > 0) return <Loading />;
    if (start > 0)
      return <Button label={`Go back to event ${formatCount(start)}`} onClick={() => goTo(-1)} />;
    return wentBack && <Button label="Start of the session" quiet aria-disabled />;
  };

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the handlers only note that the reader scrolls
    <div
      ref={scroller}
      className="conversation"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
      tabIndex={0}
      data-scrolls
      onWheel={touch}
      onPointerDown={touch}
      onKeyDown={touch}
    >
      <div className="earlier">{earlier()}</div>
      <EntryList
        entries={entries.filter((entry) => !entry.parent)}
        drawn={entriesToDraw(conversation, limit)}
        focus={focus}
      />
      {start + current === 0 && !isAtEnd && (
        <p className="later">
          Step with <kbd>→</kbd>, play with <kbd>Space</kbd>, or{' '}
          <button type="button" className="link" onClick={onGoToEnd}>
            go to the end
          </button>
          .
        </p>
      )}
    </div>
  );
}
