import type { ReactNode } from 'react';
import { formatCount } from '../lib/format.js';
import { useSessionView } from '../lib/session/session-view.js';

/** An event's number, which goes to it. */
export function Jump({ index }: { index: number }): ReactNode {
  const { start, goTo } = useSessionView();
  const number = formatCount(start + index + 1);
  return (
    <button
      type="button"
      className="jump"
      title={`Go to event ${number}`}
      onClick={() => goTo(index)}
    >
      #{number}
    </button>
  );
}
