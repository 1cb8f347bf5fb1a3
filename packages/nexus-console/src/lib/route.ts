import { Observable, useObserved } from './observable.js';

export type Tab = 'overview' | 'operations' | 'trace' | 'replay';
export type Params = Record<string, string | undefined>;

/** Everything lives in the fragment's query, where no ID (not even `..`) means anything to a URL. */
export interface Route {
  tab: Tab;
  params: Params;
}

/** Safari throws after 100 history writes in a short time, and playback would make more. */
const HISTORY_BURST = 20;
const HISTORY_REFILL_MS = 400;

/** These may repeat in an address. `Params` holds their values as lines, since none has a line break. */
const REPEATING = ['label', 'score'];

export function joinRepeats(values: (string | undefined)[]): string {
  return values.join('\n');
}

export function splitRepeats(param: string | undefined): string[] {
  return param ? param.split('\n') : [];
}

function parseRoute(hash: string): Route {
  const [, path, query] = /^#?\/?([^?]*)\??(.*)$/s.exec(hash) ?? [];
  const tab = path === 'overview' || path === 'operations' || path === 'trace' ? path : 'replay';
  const given = new URLSearchParams(query);
  const params: Params = Object.fromEntries(given);
  for (const name of REPEATING) params[name] &&= joinRepeats(given.getAll(name));
  return { tab, params };
}

export function href(tab: Tab, params: Params = {}): string {
  const query = Object.entries(params)
    .flatMap(([name, value]) =>
      (REPEATING.includes(name) ? splitRepeats(value) : [value]).flatMap((each) =>
        each ? `${encodeURIComponent(name)}=${encodeURIComponent(each.toWellFormed())}` : [],
      ),
    )
    .join('&');
  return query ? `#/${tab}?${query}` : `#/${tab}`;
}

export const route = new Observable<Route>({ tab: 'replay', params: {} });
let recentWrites = 0;
let refill: ReturnType<typeof setInterval> | undefined;

export function useParams(): Params {
  return useObserved(route).params;
}

function writeAddress(): void {
  const hash = href(route.value.tab, route.value.params);
  if (location.hash === hash || recentWrites >= HISTORY_BURST) return;
  history.replaceState(null, '', hash);
  recentWrites += 1;
  refill ??= setInterval(() => {
    recentWrites -= 1;
    writeAddress();
    if (recentWrites > 0) return;
    clearInterval(refill);
    refill = undefined;
  }, HISTORY_REFILL_MS);
}

/** Follows the address bar from now on. A `key` in it goes to `onKey` and leaves the history. */
export function startRouting(onKey: (key: string) => void): void {
  const read = () => {
    const { tab, params: all } = parseRoute(location.hash);
    const { key, ...params } = all;
    if (key !== undefined) history.replaceState(null, '', href(tab, params));
    if (key) onKey(key);
    route.set({ tab, params });
  };
  // Unlike `hashchange`, this fires before a delayed write could put the old address back.
  addEventListener('popstate', read);
  read();
}

/** Goes somewhere else, so that Back returns here. */
export function navigate(tab: Tab, params: Params): void {
  location.hash = href(tab, params);
}

/** Changes the position within a page, leaving no history entry. */
export function replaceParams(changes: Params): void {
  const { tab, params } = route.value;
  route.set({ tab, params: { ...params, ...changes } });
  writeAddress();
}
