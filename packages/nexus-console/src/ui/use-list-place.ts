import { type RefObject, useLayoutEffect, useRef } from 'react';
import { listPlaces } from '../lib/links.js';
import { href, type Route } from '../lib/route.js';

/** Remembers where the reader is in a list, and goes there again when they come back to it. */
export function useListPlace({ tab, params }: Route): RefObject<HTMLDivElement | null> {
  const scroller = useRef<HTMLDivElement>(null);
  const address = href(tab, params);
  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element) return;
    const last = listPlaces.get(tab);
    const place = last?.address === address ? last : { address, scrollTop: 0 };
    listPlaces.set(tab, place);
    if (place === last) {
      element.scrollTop = place.scrollTop;
      const links = [...element.querySelectorAll('a')];
      links.find((link) => link.href === place.link)?.focus({ preventScroll: true });
    }
    const remember = ({ target }: Event) => {
      place.scrollTop = element.scrollTop;
      if (target instanceof HTMLAnchorElement) place.link = target.href;
    };
    const listening = new AbortController();
    for (const type of ['scroll', 'click']) element.addEventListener(type, remember, listening);
    return () => listening.abort();
  }, [tab, address]);
  return scroller;
}
