import {
  compareRuns,
  describeTotals,
  describeVerdict,
  type RunComparison,
  type RunRow,
  type RunStep,
  runOfSession,
  stepText,
  stepTitle,
  WHOSE,
} from '@rainlib/nexus-replay-view';
import { useQuery } from '@tanstack/react-query';
import { Columns2 } from 'lucide-react';
import { type CSSProperties, type ReactNode, useId, useRef } from 'react';
import { useReader } from '../lib/access.js';
import { describeError } from '../lib/describe-error.js';
import { asLabel, formatCount, showControls } from '../lib/format.js';
import { eventHref, scopeOf } from '../lib/links.js';
import { href, navigate, type Params, useParams } from '../lib/route.js';
import { readWhole } from '../lib/session/export-session.js';
import type { SessionSource } from '../lib/session/read-session.js';
import { Button, LinkButton } from '../ui/controls.js';
import { DetailBar } from '../ui/detail-page.js';
import { Figures } from '../ui/figures.js';
import { LazyList } from '../ui/lazy-list.js';
import { Blank, Failure, Loading } from '../ui/notice.js';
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

function Comparison(props: { names: string[]; comparison: RunComparison }): ReactNode {
  const { names, comparison } = props;
  const { rows, first } = comparison;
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
          rows={describeTotals(comparison)}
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

/** So many of the latest sessions are offered. Any other can be typed. */
const OFFERED_SESSIONS = 50;

async function readRun(source: SessionSource, signal: AbortSignal) {
  const events = await readWhole(source, { signal });
  if (new Set(events.map((event) => event.customerAccountId)).size > 1) {
    throw new Error(`Several customers use the session ID "${source.sessionId}". Name one.`);
  }
  return runOfSession(events);
}

function OtherSession({ sessionId }: { sessionId: string }): ReactNode {
  const [reader, params] = [useReader(), useParams()];
  const listId = useId();
  const { data } = useQuery({
    queryKey: ['offered sessions'],
    queryFn: ({ signal }) => reader.listSessions({ limit: OFFERED_SESSIONS, signal }),
  });
  const offered = new Set(data?.data.map((row) => row.sessionId));
  offered.delete(sessionId);
  return (
    <form
      className="filters"
      onSubmit={(event) => {
        event.preventDefault();
        const fields = Object.fromEntries(new FormData(event.currentTarget)) as Params;
        navigate('replay', { ...params, ...fields });
      }}
    >
      <label className="filter">
        Session B
        <input name="with" list={listId} defaultValue={params.with} spellCheck={false} required />
      </label>
      <datalist id={listId}>
        {[...offered].map((id) => (
          <option key={id} value={id} />
        ))}
      </datalist>
      <label className="filter">
        Its customer
        <input
          name="with_customer"
          defaultValue={params.with_customer}
          placeholder="Any"
          spellCheck={false}
        />
      </label>
      <Button type="submit" label="Compare" />
    </form>
  );
}

/** Two runs side by side. */
export function ComparePage({ sessionId }: { sessionId: string }): ReactNode {
  const [reader, params] = [useReader(), useParams()];
  const { customer, no_customer, with: other = '', with_customer } = params;
  const { data, error, isFetching, refetch } = useQuery({
    queryKey: ['comparison', sessionId, customer, no_customer, other, with_customer],
    async queryFn({ signal }) {
      const read = (sessionId: string, whose: Params) =>
        readRun({ reader, sessionId, scope: scopeOf(whose) }, signal);
      const runs = [read(sessionId, params), read(other, { customer: with_customer })] as const;
      return compareRuns(...(await Promise.all(runs)));
    },
    enabled: other !== '',
    structuralSharing: false,
    // Either may be erased before it is opened again.
    gcTime: 0,
  });

  const content = (): ReactNode => {
    if (!other) {
      return (
        <Blank icon={Columns2} title="Choose the other session">
          The two are lined up step by step, and the first difference leads.
        </Blank>
      );
    }
    if (error && !isFetching) {
      return <Failure what="the two sessions" message={describeError(error)} onRetry={refetch} />;
    }
    return data ? <Comparison names={[sessionId, other]} comparison={data} /> : <Loading />;
  };
  return (
    <div className="detail-page">
      <DetailBar tab="replay" id={sessionId} facts="Session A">
        <a href={href('replay', { session: sessionId, customer, no_customer })}>Read the session</a>
      </DetailBar>
      <div className="compare" data-lazy-root>
        <OtherSession key={`${other}\n${with_customer}`} sessionId={sessionId} />
        {content()}
      </div>
    </div>
  );
}
