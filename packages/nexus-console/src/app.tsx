import { LogOut } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { KeyForm } from './key-form.js';
import { forgetKey, useAccess } from './lib/access.js';
import type { Reader } from './lib/api.js';
import { href, type Route, type Tab, useRoute } from './lib/route.js';
import { OperationList } from './operations/operation-list.js';
import { SessionList } from './replay/session-list.js';
import { SessionPage } from './replay/session-page.js';
import { TraceList } from './trace/trace-list.js';
import { TracePage } from './trace/trace-page.js';
import { Button } from './ui/button.js';
import { Logo } from './ui/logo.js';

const TABS: Record<Tab, string> = {
  operations: 'Operations',
  trace: 'Trace',
  replay: 'Session replay',
};

function page({ tab, params }: Route, reader: Reader): ReactNode {
  const { session, trace, customer } = params;
  if (tab === 'operations') return <OperationList reader={reader} params={params} />;
  if (tab === 'trace') {
    if (!trace) return <TraceList reader={reader} params={params} />;
    return <TracePage key={trace} reader={reader} traceId={trace} params={params} />;
  }
  if (!session) return <SessionList reader={reader} params={params} />;
  const key = href(tab, { session, customer });
  return <SessionPage key={key} reader={reader} sessionId={session} params={params} />;
}

export function App(): ReactNode {
  const { reader, problem, generation } = useAccess();
  const route = useRoute();
  const subject = route.params.session ?? route.params.trace ?? TABS[route.tab];
  useEffect(() => {
    document.title = `${subject} · Nexus`;
  }, [subject]);

  if (!reader) return <KeyForm problem={problem} />;
  return (
    <div className="app">
      <header className="top-bar">
        <Logo />
        <nav aria-label="Views">
          {(Object.keys(TABS) as Tab[]).map((tab) => (
            <a key={tab} href={href(tab)} aria-current={tab === route.tab ? 'page' : undefined}>
              {TABS[tab]}
            </a>
          ))}
        </nav>
        <Button icon={LogOut} label="Forget key" show="wide" quiet onClick={() => forgetKey()} />
      </header>
      <main key={generation}>{page(route, reader)}</main>
    </div>
  );
}
