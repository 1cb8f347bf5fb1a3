import type { MessageView, ToolView } from '@rainlib/nexus-replay-view';
import type { SessionEvent } from '@rainlib/nexus-sdk';
import { isJsonObject } from '@rainlib/nexus-sdk/internal';
import { memo, type ReactNode, useState } from 'react';
import { type Body, MISSING_BODY } from '../lib/body.js';
import { type Entry, isFailure } from '../lib/conversation.js';
import { asLabel, formatCount, formatElapsed, plural } from '../lib/format.js';
import { JsonTree } from '../ui/json-tree.js';
import { LongText } from '../ui/text.js';
import { EventIcon, eventLook, roleLook } from './event-icon.js';
import { Jump, ToolCard, Value } from './tool-card.js';

const MESSAGE_CHARS = 2000;

/** Instructions and thinking are long, and seldom what a reader came for, so they start shorter. */
const ASIDE_CHARS = 400;

const PROSE_BLOCKS = ['thinking', 'reasoning', 'refusal'];

/** A message can hold any number of blocks; they are drawn this many at a time. */
const PARTS_PER_PAGE = 50;

interface EntryProps {
  entry: Entry;
  events: readonly SessionEvent[];
  body: Body | undefined;
  goTo(position: number): void;
}

/** Providers name the two counts differently. */
function describeUsage(usage: unknown): string | undefined {
  if (!isJsonObject(usage)) return undefined;
  const input = usage.input_tokens ?? usage.prompt_tokens ?? usage.inputTokens;
  const output = usage.output_tokens ?? usage.completion_tokens ?? usage.outputTokens;
  if (typeof input !== 'number' || typeof output !== 'number') return undefined;
  return `${formatCount(input)} tokens in, ${formatCount(output)} out`;
}

function Tool({ view, entry, events, goTo }: EntryProps & { view: ToolView }): ReactNode {
  const result = entry.results.get(view);
  const endedAt = result && events[result.index]?.startedAt;
  const took = formatElapsed(entry.event.startedAt, endedAt);
  const own = { view, index: entry.index };
  return view.phase === 'called' ? (
    <ToolCard call={own} result={result} took={took} goTo={goTo} />
  ) : (
    <ToolCard result={own} goTo={goTo} />
  );
}

/** A content block that is neither text nor a tool, under its provider's name for it. */
function Block({ value }: { value: unknown }): ReactNode {
  if (!isJsonObject(value) || typeof value.type !== 'string') return <JsonTree value={value} />;
  // Thinking, reasoning and refusal blocks keep their prose under a key named for their type.
  const prose = PROSE_BLOCKS.includes(value.type) ? value[value.type] : undefined;
  return (
    <div className="block">
      <span className="tag">{asLabel(value.type)}</span>
      {prose && typeof prose === 'string' ? (
        <p dir="auto">
          <LongText text={prose} limit={ASIDE_CHARS} />
        </p>
      ) : (
        <JsonTree value={value} />
      )}
    </div>
  );
}

function Message(props: EntryProps & { view: MessageView }): ReactNode {
  const { view, entry, events, goTo } = props;
  const [partLimit, setPartLimit] = useState(PARTS_PER_PAGE);
  const look = view.error === undefined ? roleLook(view.role) : 'failed';
  const limit = look === 'system' ? ASIDE_CHARS : MESSAGE_CHARS;
  const deltas = entry.indexes.filter((index) => events[index]?.replay.type === 'message.delta');
  const facts = [asLabel(view.model ?? ''), describeUsage(view.usage)];
  if (deltas.length > 0) facts.push(plural(deltas.length, 'delta'));
  const parts = view.parts.slice(0, partLimit).map((part, place) => {
    const key = `${place} ${part.kind}`;
    if (part.kind === 'tool') return <Tool key={key} {...props} view={part} />;
    if (part.kind === 'json') return <Block key={key} value={part.value} />;
    if (part.kind === 'gap')
      return (
        <div key={key} className="gap">
          Possibly missing
        </div>
      );
    if (part.kind === 'aside')
      return <Block key={key} value={{ type: part.label, [part.label]: part.text }} />;
    return (
      <p key={key} dir="auto">
        <LongText text={part.text} limit={limit} />
      </p>
    );
  });
  return (
    <article className={`message look-${look}`}>
      <EventIcon look={look} />
      <header>
        <strong className="role">{asLabel(view.role)}</strong>
        {view.error !== undefined && <span className="tag bad">{entry.event.replay.type}</span>}
        {entry.partial && <span className="tag busy">streaming</span>}
        <span className="muted grow">{facts.filter(Boolean).join(' · ')}</span>
        <Jump index={entry.index} goTo={goTo} />
      </header>
      <div className="message-parts">
        {parts}
        {view.parts.length > partLimit && (
          <button
            type="button"
            className="link"
            onClick={() => setPartLimit(partLimit + PARTS_PER_PAGE)}
          >
            Show more ({plural(view.parts.length - partLimit, 'block')})
          </button>
        )}
        {view.error !== undefined && <Value value={view.error} />}
      </div>
    </article>
  );
}

function absence(body: Body | undefined): string {
  if (!body) return 'Loading…';
  return body.state === 'missing' ? MISSING_BODY[body.reason].title : 'Could not load the body';
}

function Card(props: EntryProps): ReactNode {
  const { entry, body, goTo } = props;
  const { view, event } = entry;
  if (view?.kind === 'message') return <Message {...props} view={view} />;
  if (view?.kind === 'tool') return <Tool {...props} view={view} />;
  const look = isFailure(event, body) ? 'failed' : eventLook(event.replay.type, view);
  return (
    <article className={`message plain look-${look}`}>
      <EventIcon look={look} />
      <header>
        <strong className="id">{event.replay.type}</strong>
        <span className="muted grow">{!view && absence(body)}</span>
        <Jump index={entry.index} goTo={goTo} />
      </header>
      {view && <JsonTree value={view.value} />}
    </article>
  );
}

/** Entries are made anew at every step, but one that covers the same events draws the same. */
export const EntryCard = memo(
  Card,
  (old, next) =>
    old.body === next.body &&
    old.events === next.events &&
    old.entry.indexes.join() === next.entry.indexes.join() &&
    partCount(old.entry) === partCount(next.entry),
);

/** It falls when an earlier body arrives and takes a result that this message held. */
function partCount({ view }: Entry): number {
  return view?.kind === 'message' ? view.parts.length : 0;
}
