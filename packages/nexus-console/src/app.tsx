import { QueryClientProvider } from '@tanstack/react-query';
import { LogOut } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { ComparePage } from './compare/compare-page.js';
import { access, adoptKey, forgetKey, ReaderContext } from './lib/access.js';
import { useObserved } from './lib/observable.js';
import { href, type Route, route, type Tab } from './lib/route.js';
import { OperationList } from './operations/operation-list.js';
import { OverviewPage } from './overview/overview-page.js';
import { SessionPage } from './replay/session-page.js';
import { SessionList } from './sessions/session-list.js';
import { TraceList } from './trace/trace-list.js';
import { TracePage } from './trace/trace-page.js';
import { Button, LinkButton } from './ui/controls.js';
import { Notice } from './ui/notice.js';

function Logo(): ReactNode {
  return (
    <span className="logo">
      <svg viewBox="0 0 32 32" aria-hidden="true">
        <rect width="32" height="32" rx="8" />
        <path d="M10 22V10l12 12V10" />
      </svg>
      <span>Nexus</span>
    </span>
  );
}

function KeyForm({ problem }: { problem: string | undefined }): ReactNode {
  const [key, setKey] = useState('');
  return (
    <main className="key-page">
      <form
        onSubmit={(event) => {
          event.preventDefault();
          adoptKey(key.trim());
        }}
      >
        <Logo />
        <h1>Enter an API key</h1>
        <p>
          The console only reads. The key stays in this browser tab, and is gone when you close it.
        </p>
        {problem && <Notice tone="error">{problem}</Notice>}
        <label>
          API key
          <input
            type="password"
            required
            // biome-ignore lint/a11y/noAutofocus: the field is all that the page is for
            autoFocus
            autoComplete="off"
            value={key}
            onChange={(event) => setKey(event.target.value)}
          />
        </label>
        <button type="submit" className="button primary">
          Open the console
        </button>
        <p>
          <code>nexus serve</code> gave a key when it first started. It printed it, or else saved it
          as <code>first-key</code> in its data directory.
        </p>
        <p>
          To make one that can only read, run this where the server runs. If the server has{' '}
          <code>--data</code> or <code>--database-url</code>, add the same.
        </p>
        <pre>
          {'nexus keys create --tenant default \\\n'}
          {'  --environment default --permissions \\\n'}
          {'  metering.view,trace.content.view'}
        </pre>
      </form>
    </main>
  );
}

const TABS: Record<Tab, string> = {
  overview: 'Overview',
  operations: 'Operations',
  trace: 'Trace',
  replay: 'Session replay',
};

function page({ tab, params }: Route): ReactNode {
  const { session, trace, operation, customer, no_customer, skip } = params;
  if (tab === 'overview') return <OverviewPage />;
  if (tab === 'operations') return <OperationList />;
  if (tab === 'trace' && !trace) return <TraceList />;
  if (tab === 'trace' && trace)
    return <TracePage key={href(tab, { trace, operation, customer })} traceId={trace} />;
  if (!session) return <SessionList />;
  if (params.compare) return <ComparePage sessionId={session} />;
  const key = href(tab, { session, customer, no_customer, skip });
  return <SessionPage key={key} sessionId={session} />;
}

export function App(): ReactNode {
  const { connection, problem, generation } = useObserved(access);
  const place = useObserved(route);
  const subject = place.params.session ?? place.params.trace ?? TABS[place.tab];
  useEffect(() => {
    document.title = connection ? `${subject} · Nexus` : 'Nexus';
  }, [connection, subject]);

  if (!connection) return <KeyForm problem={problem} />;
  return (
    <div className="app">
      <header className="top-bar">
        <Logo />
        <nav aria-label="Views">
          {(Object.keys(TABS) as Tab[]).map((tab) => (
            <a key={tab} href={href(tab)} aria-current={tab === place.tab ? 'page' : undefined}>
              {TABS[tab]}
            </a>
          ))}
        </nav>
        <Button icon={LogOut} label="Forget key" show="wide" quiet onClick={() => forgetKey()} />
      </header>
      {problem && (
        <Notice tone="warning">
          {problem}{' '}
          <LinkButton onClick={() => access.set({ connection, generation })}>Dismiss</LinkButton>
        </Notice>
      )}
      <QueryClientProvider key={generation} client={connection.queries}>
        <ReaderContext value={connection.reader}>
          <main>{page(place)}</main>
        </ReaderContext>
      </QueryClientProvider>
    </div>
  );
}
