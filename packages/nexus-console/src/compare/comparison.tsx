import {
  describeVerdict,
  type RunComparison,
  type RunRow,
  type RunStep,
  stepText,
  stepTitle,
  TOTALS,
  WHOSE,
} from '@rainlib/nexus-replay-view';
import { type CSSProperties, type ReactNode, useRef } from 'react';
import { asLabel, formatCount, showControls } from '../lib/format.js';
import { eventHref } from '../lib/links.js';
import { LinkButton } from '../ui/button.js';
import { Figures } from '../ui/figures.js';
import { LazyList } from '../ui/lazy-list.js';
import { LongText } from '../ui/text.js';

const STEP_CHARS = 600;
const MAX_DETAILS = 10;

function Differences({ row }: { row: RunRow }): ReactNode {
  const more = row.differences.length - MAX_DETAILS;
  return (
    <ul className="differences">
      {row.differences.slice(0, MAX_DETAILS).map(({ whose, detail }, at) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: differences have no identity but their place
        <li key={at}>
          <span className="muted">In {WHOSE[whose]}:</span> <bdi>{showControls(detail)}</bdi>
        </li>
      ))}
      {more > 0 && <li className="muted">And {formatCount(more)} more</li>}
    </ul>
  );
}

function Side({ step, number }: { step: RunStep | undefined; number: number }): ReactNode {
  if (!step) return <div className="muted">No such step</div>;
  const text = stepText(step);
  return (
    <div style={{ '--depth': step.depth } as CSSProperties}>
      <a href={step.event && eventHref(step.event)}>
        {number}. {asLabel(stepTitle(step))}
      </a>
      {step.failed && <span className="tag failed">failed</span>}
      <p className={text === undefined ? 'muted' : 'prose'} dir="auto">
        <LongText text={text ?? 'No body'} limit={STEP_CHARS} />
      </p>
    </div>
  );
}

export function Comparison(props: { names: string[]; comparison: RunComparison }): ReactNode {
  const { names, comparison } = props;
  const { rows, first, totals } = comparison;
  const firstRow = useRef<HTMLElement>(null);
  const headings = names.map((name, at) => `${at === 0 ? 'A' : 'B'}: ${asLabel(name)}`);
  const draw = ([at, row]: [number, RunRow]) => (
    <article
      key={at}
      ref={at === first ? firstRow : undefined}
      className={`two-columns ${row.differences.length > 0 ? 'differs' : ''}`}
    >
      <Side step={row.a} number={at + 1} />
      <Side step={row.b} number={at + 1} />
      {row.differences.length > 0 && <Differences row={row} />}
    </article>
  );
  return (
    <>
      <div className="side-by-side">
        <div className="verdict">
          <h2>{showControls(describeVerdict(comparison))}</h2>
          {first !== undefined && (
            <>
              <Differences row={rows[first] as RunRow} />
              <LinkButton onClick={() => firstRow.current?.scrollIntoView({ block: 'center' })}>
                Go to that step
              </LinkButton>
            </>
          )}
        </div>
        <Figures
          label="Totals"
          head={
            <>
              <td />
              {headings.map((heading) => (
                <th key={heading} scope="col" title={heading}>
                  {heading}
                </th>
              ))}
            </>
          }
          rows={Object.entries(totals).map(([name, pair]) => [
            TOTALS[name as keyof typeof TOTALS],
            ...pair.map((total) => (total === null ? 'not recorded' : formatCount(total))),
          ])}
        />
      </div>
      <section aria-label="Steps">
        <header className="two-columns">
          {headings.map((heading) => (
            <strong key={heading}>{heading}</strong>
          ))}
        </header>
        <LazyList rows={[...rows.entries()]} needed={[first ?? 0]} draw={draw} />
      </section>
    </>
  );
}
