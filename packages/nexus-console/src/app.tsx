import { QueryClientProvider } from '@tanstack/react-query';
import { LogOut } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { ComparePage } from './compare/compare-page.js';
import { KeyForm } from './key-form.js';
import { access, forgetKey, ReaderContext } from './lib/access.js';
import { useObserved } from './lib/observable.js';
import { href, type Route, route, type Tab } from './lib/route.js';
import { OperationList } from './operations/operation-list.js';
import { OverviewPage } from './overview/overview-page.js';
import { SessionPage } from './replay/session-page.js';
import { SessionList } from './sessions/session-list.js';
import { TraceList } from './trace/trace-list.js';
import { TracePage } from './trace/trace-page.js';
import { Button, LinkButton } from './ui/button.js';
import { Logo } from './ui/logo.js';
import { Notice } from './ui/notice.js';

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
