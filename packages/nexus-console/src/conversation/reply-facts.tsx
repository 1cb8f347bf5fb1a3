import { describeRoute, type TranscriptEntry } from '@rainlib/nexus-replay-view';
import { REPLY_SCHEMA, readUsage } from '@rainlib/nexus-sdk/internal';
import { FileInput, FileOutput, type LucideIcon } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import { asLabel, formatDuration, formatTokens, plural } from '../lib/format.js';
import { useSessionView } from '../lib/session/session-view.js';
import { Button } from '../ui/button.js';

/** The endings that a reader should not miss. */
const FINISH_WARNINGS = new Map([
  ['length', 'stopped at the token limit'],
  ['filtered', 'stopped by a content filter'],
  ['abandoned', 'left by the caller'],
]);

/** The model, times and tokens of the reply that begins at an entry, and the way to the whole call. */
export function ReplyFacts({ entry }: { entry: TranscriptEntry }): ReactNode {
  const { session, openWhole } = useSessionView();
  const { steps, callIds } = session;
  const { call, view, indexes, index } = entry;
  const own = steps[index]?.ai ?? {};
  // The other entries of a call leave its facts to the first, so that they are not read twice.
  const isCovered = !call && own.call !== undefined && callIds.has(own.call);
  const body = view?.kind === 'json' || isCovered ? undefined : view;
  const isResult = view?.kind === 'tool' && view.phase !== 'called';
  const ai = call?.ai ?? (isResult ? {} : own);
  const { durationMs, firstTokenMs } = ai;
  const deltas = indexes.filter((at) => steps[at]?.type === 'message.delta').length;
  const facts = [
    asLabel(ai.provider ?? ''),
    asLabel(ai.model ?? body?.model ?? ''),
    asLabel(describeRoute(ai)),
    durationMs !== undefined && formatDuration(durationMs),
    firstTokenMs !== undefined && `first token ${formatDuration(firstTokenMs)}`,
    formatTokens(ai) || formatTokens(readUsage(body?.usage)),
    deltas > 0 && plural(deltas, 'delta'),
  ].filter(Boolean);
  const warning = FINISH_WARNINGS.get(ai.finish ?? '');
  const { requested, ended = -1 } = call ?? {};
  const opener = (icon: LucideIcon, label: string, at: number) => (
    <Button icon={icon} label={label} className="small" onClick={() => openWhole(at)} />
  );
  return (
    <>
      <span className="muted reply-facts">
        {facts.map((fact, place) => (
          <Fragment key={String(fact)}>
            {place > 0 && ' · '}
            <bdi>{fact}</bdi>
          </Fragment>
        ))}
      </span>
      {warning && <span className="tag busy">{warning}</span>}
      {requested !== undefined && opener(FileInput, 'Request', requested)}
      {steps[ended]?.schema === REPLY_SCHEMA && opener(FileOutput, 'Reply', ended)}
    </>
  );
}
