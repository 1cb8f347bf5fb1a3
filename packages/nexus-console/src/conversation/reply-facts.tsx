import type { TranscriptEntry } from '@rainlib/nexus-replay-view';
import { readUsage } from '@rainlib/nexus-sdk/internal';
import { FileInput } from 'lucide-react';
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

/** The model, times and tokens of the reply that begins at an entry, and the way to its request. */
export function ReplyFacts({ entry }: { entry: TranscriptEntry }): ReactNode {
  const { outline, openRequest } = useSessionView();
  const { call, view, indexes, index } = entry;
  const own = outline.steps[index]?.ai ?? {};
  // The other entries of a call leave its facts to the first, so that they are not read twice.
  const isCovered =
    !call && [...outline.calls.values()].some(({ ai }) => ai.call === own.call && own.call);
  const body = view?.kind === 'json' || isCovered ? undefined : view;
  const isResult = view?.kind === 'tool' && view.phase !== 'called';
  const ai = call?.ai ?? (isResult ? {} : own);
  const { durationMs, firstTokenMs } = ai;
  const deltas = indexes.filter((at) => outline.steps[at]?.type === 'message.delta').length;
  const facts = [
    asLabel(ai.provider ?? ''),
    asLabel(ai.model ?? body?.model ?? ''),
    durationMs !== undefined && formatDuration(durationMs),
    firstTokenMs !== undefined && `first token ${formatDuration(firstTokenMs)}`,
    formatTokens(ai) || formatTokens(readUsage(body?.usage)),
    deltas > 0 && plural(deltas, 'delta'),
  ].filter(Boolean);
  const warning = FINISH_WARNINGS.get(ai.finish ?? '');
  return (
    <>
      <span className="muted reply-facts">
        {facts.map((fact, place) => (
          <Fragment key={String(fact)}>
            {place > 0 && ' · '}
            <span>{fact}</span>
          </Fragment>
        ))}
      </span>
      {warning && <span className="tag busy">{warning}</span>}
      {call?.requested !== undefined && (
        <Button
          icon={FileInput}
          label="Request"
          className="small"
          onClick={() => openRequest(call)}
        />
      )}
    </>
  );
}
