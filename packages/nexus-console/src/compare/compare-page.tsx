import { compareRuns, runOfSession } from '@rainlib/nexus-replay-view';
import { useQuery } from '@tanstack/react-query';
import { Columns2 } from 'lucide-react';
import { type ReactNode, useId } from 'react';
import { useReader } from '../lib/access.js';
import { describeError } from '../lib/describe-error.js';
import { scopeOf } from '../lib/links.js';
import { href, navigate, type Params, useParams } from '../lib/route.js';
import { readWhole } from '../lib/session/export-session.js';
import type { SessionSource } from '../lib/session/read-session.js';
import { Button } from '../ui/button.js';
import { DetailBar } from '../ui/detail-bar.js';
import { Blank, Failure, Loading } from '../ui/notice.js';
import { Comparison } from './comparison.js';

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
