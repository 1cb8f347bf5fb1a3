import { displayJson, writtenKeys } from '@rainlib/nexus-replay-view';
import { ChevronRight } from 'lucide-react';
import { memo, type ReactNode, use, useMemo, useState } from 'react';
import { imageIn } from '../lib/embedded-image.js';
import { holdsMatch } from '../lib/find-text.js';
import { formatCount, plural } from '../lib/format.js';
import {
  type Container,
  cut,
  isContainer,
  parseEmbeddedJson,
  previewJson,
} from '../lib/json-value.js';
import { readMarker } from '../lib/markers.js';
import { Image } from './image.js';
import { LongText, Marked, RevealContext } from './text.js';

/** Children are added this many at a time, so that no array is too long to open. */
const CHILDREN_PER_PAGE = 50;

/** Deeper levels leave no room for text beside their indentation. Raw JSON has them. */
const MAX_DEPTH = 12;

/** Children open unasked only in a container this small, which bounds the rows of a first paint. */
const MAX_SIBLINGS_OPENED = 8;

const PREVIEW_CHARS = 240;
const STRING_CHARS = 400;

interface NodeProps {
  name?: string;
  value: unknown;
  depth: number;
  /** How many levels, from this one down, start open. */
  openLevels: number;
  /** Opens the way to this pattern's first match. */
  reveal: RegExp | undefined;
}

function Name({ name }: { name: string | undefined }): ReactNode {
  if (name === undefined) return null;
  return (
    <span className="json-name">
      <Marked text={name.length > STRING_CHARS ? `${cut(name, STRING_CHARS)}…` : name} />:{' '}
    </span>
  );
}

function Scalar({ value }: { value: unknown }): ReactNode {
  const image = imageIn(value);
  if (image) return <Image image={image} />;
  if (typeof value === 'string') {
    return (
      <span className="json-string">
        "<LongText text={value} limit={STRING_CHARS} />"
      </span>
    );
  }
  const isWord = value === null || typeof value === 'boolean';
  return (
    <span className={isWord ? 'json-word' : 'json-number'}>
      <LongText text={String(value)} limit={STRING_CHARS} />
    </span>
  );
}

function Branch(props: NodeProps & { value: Container; embedded: boolean }): ReactNode {
  const { name, value, depth, openLevels, embedded, reveal } = props;
  /** A new search overrides it. */
  const [choice, setChoice] = useState<{ open: boolean; reveal: RegExp | undefined }>();
  const [shown, setShown] = useState(CHILDREN_PER_PAGE);
  const keys = useMemo(() => (Array.isArray(value) ? undefined : writtenKeys(value)), [value]);
  const size = keys?.length ?? (value as unknown[]).length;
  const matchAt = useMemo(() => {
    if (!reveal) return -1;
    const members = keys?.map((key) => [key, Reflect.get(value, key)]) ?? (value as unknown[]);
    return members.findIndex((member) => holdsMatch(member, reveal));
  }, [value, keys, reveal]);
  const open = (matchAt >= 0 && choice?.reveal !== reveal) || (choice?.open ?? openLevels > 0);

  if (size === 0 || depth >= MAX_DEPTH) {
    const note =
      size === 0 ? previewJson(value, 2) : `Deeper than ${MAX_DEPTH} levels: see Raw JSON`;
    return (
      <div className="json-leaf">
        <Name name={name} />
        <span className="json-note">
          {matchAt >= 0 ? <LongText text={displayJson(value)} limit={PREVIEW_CHARS} /> : note}
        </span>
      </div>
    );
  }
  const childLevels = size <= MAX_SIBLINGS_OPENED ? openLevels - 1 : 0;
  const child = (index: number) => {
    const key = keys?.[index] ?? String(index);
    const place = {
      depth: depth + 1,
      openLevels: childLevels,
      reveal: index === matchAt ? reveal : undefined,
    };
    return <Node key={key} name={key} value={Reflect.get(value, key)} {...place} />;
  };
  return (
    <div>
      <button
        type="button"
        className="json-toggle"
        aria-expanded={open}
        onClick={() => setChoice({ open: !open, reveal })}
      >
        <ChevronRight />
        <span className="json-summary">
          <Name name={name} />
          {open ? (
            <span className="json-note">
              {keys ? `{ ${plural(size, 'key')} }` : `[ ${plural(size, 'item')} ]`}
              {embedded && ' JSON in a string'}
            </span>
          ) : (
            <span className="json-preview">
              <Marked text={previewJson(value, PREVIEW_CHARS)} />
            </span>
          )}
        </span>
      </button>
      {open && (
        <div className="json-children">
          {Array.from({ length: Math.min(shown, size) }, (_, index) => child(index))}
          {shown < size && (
            <button
              type="button"
              className="link json-leaf"
              onClick={() => setShown(shown + CHILDREN_PER_PAGE)}
            >
              Show {Math.min(CHILDREN_PER_PAGE, size - shown)} more ({formatCount(size - shown)}{' '}
              left)
            </button>
          )}
          {matchAt >= shown && child(matchAt)}
        </div>
      )}
    </div>
  );
}

const Node = memo(function Node(props: NodeProps): ReactNode {
  const { name, value } = props;
  const embedded = useMemo(() => parseEmbeddedJson(value), [value]);
  const container = isContainer(value) ? value : embedded;
  const marker = readMarker(value);
  if (container && !marker)
    return <Branch {...props} value={container} embedded={Boolean(embedded)} />;
  return (
    <div className="json-leaf">
      <Name name={name} />
      {marker?.start !== undefined && <Scalar value={`${marker.start}…`} />}
      {marker ? <span className="marker">{marker.note}</span> : <Scalar value={value} />}
    </div>
  );
});

/** A closed container costs one bounded line, whatever it holds. */
export function JsonTree(props: { value: unknown; openLevels?: number }): ReactNode {
  const reveal = use(RevealContext);
  return (
    <div className="json">
      <Node value={props.value} depth={0} openLevels={props.openLevels ?? 0} reveal={reveal} />
    </div>
  );
}
