import type { ComparedRequest, MarkedItem as Item, Sections } from '@rainlib/nexus-replay-view';
import { type ReactNode, useState } from 'react';
import { formatCount, plural } from '../lib/format.js';
import { LinkButton } from '../ui/controls.js';
import { Notice } from '../ui/notice.js';
import { Change, NamedItem, RequestMessage } from './request-items.js';

/** So many unchanged items are drawn on each side of a longer run, whose middle is folded. */
const CONTEXT_ITEMS = 3;

/** Each press opens this many more, so that no history is too long to open. */
const ITEMS_PER_PAGE = 100;

const CHANGES = ['new', 'changed', 'removed'] as const;

interface SectionProps {
  title: string;
  items: Item[];
  draw(item: Item): ReactNode;
  /** Whether a long run of unchanged items starts folded. */
  folds?: boolean | undefined;
}

/** Neighbours that changed in the same way, each run under the place of its first. */
function runsOf(items: Item[]): Map<number, Item[]> {
  const runs = new Map<number, Item[]>();
  let run: Item[] = [];
  items.forEach((item, place) => {
    if (place === 0 || item.change !== run[0]?.change) {
      run = [];
      runs.set(place, run);
    }
    run.push(item);
  });
  return runs;
}

function Run({ items, draw, folds }: Omit<SectionProps, 'title'>): ReactNode {
  const isSame = items[0]?.change === 'same';
  const [head, setHead] = useState(folds && isSame ? CONTEXT_ITEMS : ITEMS_PER_PAGE);
  const tail = items.length - CONTEXT_ITEMS;
  const folded = tail - head > CONTEXT_ITEMS ? tail - head : 0;
  return items.map((item, place) => {
    if (folded > 0 && place > head && place < tail) return null;
    const opens = folded > 0 && place === head;
    return (
      // biome-ignore lint/suspicious/noArrayIndexKey: items have no identity but their place
      <li key={place} className={opens ? 'more' : item.change}>
        {opens ? (
          <LinkButton onClick={() => setHead(head + ITEMS_PER_PAGE)}>
            Show more ({formatCount(folded)} {isSame ? 'unchanged' : 'left'})
          </LinkButton>
        ) : (
          draw(item)
        )}
      </li>
    );
  });
}

function Changes({ items }: { items: Item[] }): ReactNode {
  return CHANGES.map((change) => {
    const count = items.filter((item) => item.change === change).length;
    return count > 0 && <Change key={change} change={change} count={count} />;
  });
}

function Section({ title, items, draw, folds = false }: SectionProps): ReactNode {
  const count = (change: Item['change']) => items.filter((item) => item.change === change).length;
  const sent = items.length - count('removed');
  return (
    <section aria-label={title}>
      <header>
        <h3>{title}</h3>
        <span className="muted">
          {sent === 0 ? 'None recorded' : folds && plural(sent, 'item')}
        </span>
        {items.length > 0 && count('same') === items.length && (
          <span className="muted">unchanged</span>
        )}
        <Changes items={items} />
      </header>
      {items.length > 0 && (
        <ul>
          {[...runsOf(items)].map(([place, run]) => (
            <Run key={place} items={run} draw={draw} folds={folds} />
          ))}
        </ul>
      )}
    </section>
  );
}

function scrollToChange(from: Element, title: string): void {
  const change = `[aria-label="${title}"] li:is(.${CHANGES.join(', .')})`;
  from.closest('dialog')?.querySelector(change)?.scrollIntoView({ block: 'center' });
}

function RequestSections({ sections }: { sections: Sections<Item> }): ReactNode {
  const named = (item: Item) => <NamedItem item={item} />;
  const message = (item: Item) => <RequestMessage item={item} />;
  const all: SectionProps[] = [
    { title: 'System prompt', items: sections.system, draw: message },
    { title: 'Messages', items: sections.messages, draw: message, folds: true },
    { title: 'Tools', items: sections.tools, draw: named },
    { title: 'Settings', items: sections.settings, draw: named },
  ];
  const changed = all.filter(({ items }) => items.some(({ change = 'same' }) => change !== 'same'));
  return (
    <>
      <div className="request-changes">
        {changed.map(({ title, items }) => (
          <button
            key={title}
            type="button"
            className="button"
            onClick={(event) => scrollToChange(event.currentTarget, title)}
          >
            {title} <Changes items={items} />
          </button>
        ))}
      </div>
      {all.map((section) => (
        <Section key={section.title} {...section} />
      ))}
    </>
  );
}

interface ShownRequest extends ComparedRequest {
  /** The position in the session of the request that it is compared with. */
  earlierPosition: number;
}

const LINKS = {
  reply: 'which this one goes on from',
  kept: 'which this one goes on from. The provider keeps the earlier messages',
  alike: "the agent's last answered request that is like it. This one does not hold its reply",
};

function describeComparison({ earlier, earlierPosition }: ShownRequest): string {
  if (!earlier)
    return 'This request goes on from no earlier one that can be read, so nothing is marked.';
  return `Changes are marked against request #${formatCount(earlierPosition + 1)}, ${LINKS[earlier.link]}.`;
}

export function Request(shown: ShownRequest): ReactNode {
  const { request, sections } = shown;
  return (
    <>
      {request.missing.length > 0 && (
        <Notice tone="warning">
          Parts of this request are gone. Each is marked in its place, and its section is not
          compared.
        </Notice>
      )}
      <p className="muted">{describeComparison(shown)}</p>
      <RequestSections sections={sections} />
    </>
  );
}
