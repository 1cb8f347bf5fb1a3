import { type RefObject, useEffect, useEffectEvent, useLayoutEffect, useRef } from 'react';

/** Shows the current entry. Of one taller than the pane, it shows what the reader came for. */
function scrollToCurrent(scroller: HTMLElement | null, isGrowing: boolean): void {
  const entry = scroller?.querySelector('[aria-current]');
  if (!scroller || !entry) return;
  entry.scrollIntoView({ block: 'end' });
  if (entry.clientHeight <= scroller.clientHeight) return;
  if (!isGrowing) entry.scrollIntoView({ block: 'start' });
  const row = entry.querySelector('[data-current]');
  const mark = row?.querySelector('mark') ?? entry.querySelector('mark');
  if (mark) mark.scrollIntoView({ block: 'center' });
  else row?.scrollIntoView({ block: 'nearest' });
}

interface Scrolling {
  scroller: RefObject<HTMLDivElement | null>;
  /** The reader has taken over, so arriving bodies leave the view alone until the place changes. */
  touch(): void;
  /** Keeps what is on screen where it is, while earlier entries are put above it. */
  hold(): void;
}

/** Keeps the current entry in view. `place` names the current event and what is being looked for. */
export function useScrollToCurrent(place: string, isGrowing: boolean): Scrolling {
  const scroller = useRef<HTMLDivElement>(null);
  const touched = useRef<{ place: string; fromEnd?: number }>(undefined);
  const follow = useEffectEvent(() => {
    const element = scroller.current;
    if (touched.current?.place !== place) touched.current = undefined;
    if (!touched.current) scrollToCurrent(element, isGrowing);
    const fromEnd = touched.current?.fromEnd;
    if (element && fromEnd !== undefined) element.scrollTop = element.scrollHeight - fromEnd;
  });
  useLayoutEffect(() => follow());
  useEffect(() => {
    const observer = new ResizeObserver(() => follow());
    if (scroller.current) observer.observe(scroller.current);
    return () => observer.disconnect();
  }, []);
  return {
    scroller,
    touch() {
      touched.current = { place };
    },
    hold() {
      const { scrollHeight = 0, scrollTop = 0 } = scroller.current ?? {};
      touched.current = { place, fromEnd: scrollHeight - scrollTop };
    },
  };
}
