import {
  describeRoute,
  type MessageView,
  RETRIED,
  type ToolView,
  type TranscriptEntry,
} from '@rainlib/nexus-replay-view';
import type { SessionContent } from '@rainlib/nexus-sdk';
import { isCallBookkeeping, REPLY_SCHEMA, readUsage } from '@rainlib/nexus-sdk/internal';
import { FileInput, FileOutput, type LucideIcon } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import { describeAbsence } from '../lib/body.js';
import { asLabel, formatCount, formatDuration, formatTokens, plural } from '../lib/format.js';
import { useSessionView } from '../lib/session/session.js';
import { Button, Fold } from '../ui/controls.js';
import { EventIcon, eventLook, type Look, roleLook } from '../ui/event-icon.js';
import { ASIDE_CHARS, Jump, MESSAGE_CHARS, Parts, Value } from './parts.js';

/** The endings that a reader should not miss. */
const FINISH_WARNINGS = new Map([
  ['length', 'stopped at the token limit'],
  ['filtered', 'stopped by a content filter'],
  ['abandoned', 'left by the caller'],
]);

/** The model, times and tokens of the reply that begins at an entry, and the way to the whole call. */
function ReplyFacts({ entry }: { entry: TranscriptEntry }): ReactNode {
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

/** A message that is watched as it streams must be seen to grow. Few replies are longer than this. */
const STREAMED_CHARS = 200_000;

interface EntryProps {
  entry: TranscriptEntry;
  /** The index of the current event, if it is this entry's. */
  current: number | undefined;
  /** It is a stream, and more of it is to come. */
  isStreaming: boolean;
  drawTool(tool: ToolView): ReactNode;
}

interface FrameProps {
  entry: TranscriptEntry;
  look: Look;
  /** A speaker. Without one, the title is the event's type. */
  title?: string;
  tag?: string | undefined;
  children?: ReactNode;
}

function Frame({ entry, look: usual, title, tag, children }: FrameProps): ReactNode {
  const { steps, failures } = useSessionView().session;
  const { index, view, failure, isRetried, parent } = entry;
  const { type = '', ai } = steps[failure?.index ?? index] ?? {};
  const error = (view?.kind === 'message' ? view.error : undefined) ?? failure?.error;
  const failed = !isRetried && (error !== undefined || (failures.has(index) && !entry.strays.size));
  const look = failed ? 'failed' : usual;
  return (
    <div className={`message look-${look}`}>
      <EventIcon look={look} />
      <header>
        <strong className={title ? 'role' : 'id'}>
          {asLabel(title ?? steps[index]?.type ?? '')}
        </strong>
        {failed && title && (
          <span className="tag bad">{type.endsWith('.failed') ? asLabel(type) : 'failed'}</span>
        )}
        {tag && <span className="tag busy">{tag}</span>}
        {isRetried && <span className="tag busy">{RETRIED}</span>}
        {/* Work that is nested has its agent's name above it. */}
        {ai?.agent && !parent && <span className="tag agent">{asLabel(ai.agent)}</span>}
        <ReplyFacts entry={entry} />
        <Jump index={index} />
      </header>
      <div className="message-parts">
        {children}
        {error !== undefined && (
          <div className="error">
            <Value value={error} isWhole />
          </div>
        )}
      </div>
    </div>
  );
}

function Message(props: EntryProps & { view: MessageView }): ReactNode {
  const { entry, view, current, isStreaming, drawTool } = props;
  const { start } = useSessionView().session;
  const { stream, repeats } = entry;
  const look = roleLook(view.role);
  const usualLimit = look === 'system' ? ASIDE_CHARS : MESSAGE_CHARS;
  const limit = stream && current !== undefined ? STREAMED_CHARS : usualLimit;
  const parts = <Parts parts={view.parts} limit={limit} drawTool={drawTool} />;
  const tags = { cut: 'cut short', open: isStreaming ? 'streaming' : 'unfinished', ended: '' };
  return (
    <Frame entry={entry} look={look} title={view.role} tag={stream && tags[stream]}>
      {repeats === undefined ? (
        parts
      ) : (
        <Fold summary={`The same as #${formatCount(start + repeats + 1)}`} opensFor={current}>
          {parts}
        </Fold>
      )}
    </Frame>
  );
}

/** An event that is neither a message nor a tool, or whose body is not there to say. */
function Plain({ entry }: EntryProps): ReactNode {
  const { session, isGrowing } = useSessionView();
  const event = session.events[entry.index] as SessionContent;
  const { view, call } = entry;
  if (call && isCallBookkeeping(event.replay.schema)) {
    const waiting = isGrowing ? 'No reply yet' : 'Unfinished: no reply was recorded';
    return (
      <Frame entry={entry} look="assistant" title="Model call">
        {call.ended === undefined && <span className="muted">{waiting}</span>}
      </Frame>
    );
  }
  const about = session.steps[entry.index]?.about;
  return (
    <Frame
      entry={entry}
      look={about?.kind ?? eventLook(event.replay.type, view)}
      title={about?.kind}
    >
      {about && <Value value={about.lines.join('\n')} />}
      {view?.kind === 'json' && <Value value={view.value} />}
      {!view && !about && <span className="muted">{describeAbsence(event)}</span>}
    </Frame>
  );
}

export function EntryCard(props: EntryProps): ReactNode {
  const { entry, drawTool } = props;
  const { view } = entry;
  if (view?.kind !== 'tool') {
    return (
      <article>
        {view?.kind === 'message' ? <Message {...props} view={view} /> : <Plain {...props} />}
      </article>
    );
  }
  // A reply with no text begins at its first tool call, which then carries the reply's details.
  const details = entry.call ?? view.model ?? view.usage ?? view.asides;
  if (!entry.failure && (view.phase !== 'called' || details === undefined)) return drawTool(view);
  return (
    <Frame entry={entry} look="assistant" title="assistant">
      <Parts parts={[...(view.asides ?? []), view]} limit={MESSAGE_CHARS} drawTool={drawTool} />
    </Frame>
  );
}
