import { parseExactJson } from '@rainlib/nexus-replay-view';
import type { MeteringSpanReply } from '@rainlib/nexus-sdk';
import { isCallBookkeeping, utf8Length } from '@rainlib/nexus-sdk/internal';
import { EyeOff } from 'lucide-react';
import { memo, type ReactNode, use, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { type Body, type LoadedBody, MISSING_BODY } from '../lib/body.js';
import { asLabel, formatBytes, showControls } from '../lib/format.js';
import { eventHref } from '../lib/links.js';
import { href } from '../lib/route.js';
import { CopyButton, Segmented } from '../ui/controls.js';
import { JsonTree } from '../ui/json-tree.js';
import { Blank, Failure, Loading, Notice } from '../ui/notice.js';
import { Status } from '../ui/tags.js';
import { LongText, RevealContext } from '../ui/text.js';

function fields(span: MeteringSpanReply, attributes: unknown): Record<string, ReactNode> {
  const { replay, traceId, spanId, operationId: operation, customerAccountId: customer } = span;
  const own = replay
    ? {
        Type: replay.type,
        Schema: replay.schema,
        Session: <a href={eventHref(span)}>{showControls(replay.sessionId)}</a>,
        Event: replay.eventId,
        Sequence: replay.sequence,
        Agent: span.ai?.agent,
        Occurred: span.startedAt,
      }
    : {
        Name: span.name,
        Kind: span.kind,
        Status: <Status status={span.status} />,
        Started: span.startedAt,
        Ended: span.endedAt,
      };
  // The reserved attribute of a replay event is already spelled out above.
  const hasAttributes = Object.keys(attributes as object).length > (replay ? 1 : 0);
  return {
    ...own,
    Received: span.receivedAt,
    Trace: <a href={href('trace', { trace: traceId, span: spanId, operation })}>{traceId}</a>,
    Span: spanId,
    Parent: span.parentSpanId,
    Operation: <a href={href('operations', { operation })}>{showControls(operation)}</a>,
    Customer: customer,
    Capture: span.contentCapture,
    Digest: span.outputDigest,
    Attributes: hasAttributes && <JsonTree key={span.id} value={attributes} openLevels={1} />,
  };
}

function Metadata(props: { span: MeteringSpanReply; attributes: unknown }): ReactNode {
  return (
    <dl>
      {Object.entries(fields(props.span, props.attributes))
        .filter(([, value]) => value)
        .map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{typeof value === 'string' ? showControls(value) : value}</dd>
          </div>
        ))}
    </dl>
  );
}

const MODES = ['Tree', 'Raw JSON'] as const;
type Mode = (typeof MODES)[number];

/** Several screens of text, which still lay out within a frame. */
const RAW_CHARS = 16_000;

const OTLP_SPAN = {
  title: 'No body',
  detail: "A span from OpenTelemetry keeps no content. Any that it had is in the session's events.",
};

interface InspectorProps {
  span: MeteringSpanReply;
  body: Body | undefined;
  onRetry(): void;
}

function Loaded(props: { span: MeteringSpanReply; body: LoadedBody; mode: Mode }): ReactNode {
  const { span, body, mode } = props;
  const schema = span.replay && <code>{asLabel(span.replay.schema)}</code>;
  const isRecord = span.replay && isCallBookkeeping(span.replay.schema);
  return (
    <>
      {isRecord && (
        <Notice tone="info">
          This is the stored form, which may refer to earlier events. Request and Reply, in the
          conversation, show the whole.
        </Notice>
      )}
      {span.contentCapture === 'REDACTED' && (
        <Notice tone="info">The application redacted this body before sending it.</Notice>
      )}
      {schema && body.fallback === 'unknown_schema' && !isRecord && (
        <Notice tone="info">No adapter reads {schema}, so this is the original JSON.</Notice>
      )}
      {body.fallback === 'decode_failed' && (
        <Notice tone="warning">
          The body does not fit {schema}, so this is the original JSON.
        </Notice>
      )}
      {mode === 'Tree' ? (
        <JsonTree value={body.value} openLevels={3} />
      ) : (
        <pre className="raw">
          <LongText text={body.text} limit={RAW_CHARS} />
        </pre>
      )}
    </>
  );
}

function BodyPanel({ span, body, onRetry, mode }: InspectorProps & { mode: Mode }): ReactNode {
  if (!body) return <Loading />;
  if (body.state === 'loaded') return <Loaded span={span} body={body} mode={mode} />;
  if (body.state === 'failed') {
    return <Failure what="the body" message={body.message} onRetry={onRetry} />;
  }
  const isFromOtlp = !span.replay && span.attributesJson.includes('"nexus.otlp"');
  const { title, detail } = isFromOtlp ? OTLP_SPAN : MISSING_BODY[body.reason];
  return (
    <Blank icon={EyeOff} title={title}>
      {detail}
    </Blank>
  );
}

/** Everything known about one span or event. */
export const Inspector = memo(function Inspector(props: InspectorProps): ReactNode {
  const { span, body } = props;
  const [mode, setMode] = useState<Mode>('Tree');
  const attributes = useMemo(() => parseExactJson(span.attributesJson || '{}'), [span]);
  const text = body?.state === 'loaded' ? body.text : undefined;
  const bytes = useMemo(() => utf8Length(text ?? ''), [text]);
  const scroller = useRef<HTMLDivElement>(null);
  const reveal = use(RevealContext);
  // biome-ignore lint/correctness/useExhaustiveDependencies: these are what moves the match
  useLayoutEffect(() => {
    scroller.current?.querySelector('mark')?.scrollIntoView({ block: 'nearest' });
  }, [reveal, body, mode]);
  return (
    <>
      <div className="pane-bar">
        <h2>Body</h2>
        <span className="muted grow">{text !== undefined && formatBytes(bytes)}</span>
        {text !== undefined && <CopyButton key={span.id} label="Copy body" text={text} />}
        <Segmented label="Body format" options={MODES} value={mode} onChange={setMode} />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it */}
      <div key={span.id} ref={scroller} className="inspector-body" tabIndex={0} data-scrolls>
        <BodyPanel {...props} mode={mode} />
      </div>
      <details className="inspector-metadata" open>
        <summary>Metadata</summary>
        <Metadata span={span} attributes={attributes} />
      </details>
    </>
  );
});
