import {
  compareWithEarlier,
  displayJson,
  gatherCalls,
  type RebuiltBody,
} from '@rainlib/nexus-replay-view';
import type { SessionContent } from '@rainlib/nexus-sdk';
import { REQUEST_SCHEMA } from '@rainlib/nexus-sdk/internal';
import { EyeOff, X } from 'lucide-react';
import { type ReactNode, useEffect, useId, useMemo, useRef, useState } from 'react';
import { MISSING_BODY, type MissingReason } from '../lib/body.js';
import { asLabel, formatCount } from '../lib/format.js';
import { readMarker } from '../lib/json-value.js';
import { callReaderOf, type Session } from '../lib/session/session.js';
import { Button, CopyButton, Segmented } from '../ui/controls.js';
import { JsonTree } from '../ui/json-tree.js';
import { Blank, Loading, Notice } from '../ui/notice.js';
import { LongText } from '../ui/text.js';
import { Request } from './request.js';

/** Many screens of text, which still lay out at once. */
const JSON_CHARS = 100_000;

/** As deep as providers put the blocks of a reply. */
const REPLY_LEVELS = 7;

interface CallDialogProps {
  session: Session;
  /** Of the event that holds the request or the reply. */
  index: number;
  onClose(): void;
}

async function rebuild(
  { events, start }: Session,
  index: number,
): Promise<[RebuiltBody, ReactNode]> {
  const [subject, reader] = [events[index] as SessionContent, callReaderOf(events)];
  if (subject.replay.schema !== REQUEST_SCHEMA) {
    const reply = await reader.read(subject);
    return [reply, <JsonTree key="reply" value={reply.value} openLevels={REPLY_LEVELS} />];
  }
  const calls = gatherCalls(events.slice(0, index));
  const { agent, path } = subject.ai ?? {};
  const at = calls.push({ ai: { agent, path }, requested: subject }) - 1;
  const compared = await compareWithEarlier(reader, calls, at);
  const position =
    start + events.indexOf(calls[compared.earlier?.at ?? at]?.requested as SessionContent);
  return [compared.request, <Request key="request" {...compared} earlierPosition={position} />];
}

/** What was sent to the model in one call, or what came back. */
export function CallDialog({ session, index, onClose }: CallDialogProps): ReactNode {
  const isRequest = session.steps[index]?.schema === REQUEST_SCHEMA;
  const [title, form] = isRequest ? ['Request', 'Sections'] : ['Reply', 'Tree'];
  const [[body, drawn] = [], setWhole] = useState<[RebuiltBody, ReactNode]>();
  useEffect(() => void rebuild(session, index).then(setWhole), [session, index]);
  const gone = readMarker(body?.value);
  const text = useMemo(() => body && displayJson(body.value, 2), [body]);
  const [mode, setMode] = useState(form);
  const dialog = useRef<HTMLDialogElement>(null);
  const scroller = useRef<HTMLDivElement>(null);
  useEffect(() => {
    dialog.current?.showModal();
    scroller.current?.focus();
  }, []);
  const titleId = useId();
  const noun = title.toLowerCase();

  const content = (): ReactNode => {
    if (!body) return <Loading />;
    if (gone) {
      const known = MISSING_BODY[body.missing[0]?.reason as MissingReason];
      return (
        <Blank icon={EyeOff} title={known?.title ?? `The ${noun} cannot be read`}>
          {known?.detail ?? gone.note}
        </Blank>
      );
    }
    return (
      <>
        {body.origin === 'otlp' && (
          <Notice tone="info">
            Rebuilt from OpenTelemetry. The library may have left things out.
          </Notice>
        )}
        {mode === form ? (
          drawn
        ) : (
          <pre className="raw">
            <LongText text={text ?? ''} limit={JSON_CHARS} />
          </pre>
        )}
      </>
    );
  };
  const facts = [
    `#${formatCount(session.start + index + 1)}`,
    session.steps[index]?.ai.agent,
    body?.api,
  ];
  return (
    <dialog
      ref={dialog}
      className="request"
      aria-labelledby={titleId}
      closedby="any"
      onClose={onClose}
    >
      <div className="pane-bar">
        <h2 id={titleId}>{title}</h2>
        <span className="muted grow">{asLabel(facts.filter(Boolean).join(' · '))}</span>
        {text && !gone && <CopyButton label={`Copy ${noun}`} text={text} />}
        <Segmented
          label={`${title} format`}
          options={[form, 'JSON']}
          value={mode}
          onChange={setMode}
        />
        <Button icon={X} label="Close" show="never" quiet onClick={() => dialog.current?.close()} />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it */}
      <div ref={scroller} className="request-body" tabIndex={0}>
        {content()}
      </div>
    </dialog>
  );
}
