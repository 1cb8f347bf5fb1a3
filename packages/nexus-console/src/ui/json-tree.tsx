import { ChevronRight } from 'lucide-react';
import { memo, type ReactNode, useMemo, useState } from 'react';
import { formatCount, plural } from '../lib/format.js';
import {
  type Container,
  cut,
  isContainer,
  parseEmbeddedJson,
  previewJson,
} from '../lib/json-value.js';
import { LongText, Marked } from './text.js';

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
  const { name, value, depth, openLevels, embedded } = props;
  const [open, setOpen] = useState(openLevels > 0);
  const [shown, setShown] = useState(CHILDREN_PER_PAGE);
  const keys = useMemo(() => (Array.isArray(value) ? undefined : Object.keys(value)), [value]);
  const size = keys?.length ?? (value as unknown[]).length;

  if (size === 0 || depth >= MAX_DEPTH) {
    return (
      <div className="json-leaf">
        <Name name={name} />
        <span className="json-note">
          {size === 0 ? previewJson(value, 2) : `Deeper than ${MAX_DEPTH} levels: see Raw JSON`}
        </span>
      </div>
    );
  }
  const childLevels = size <= MAX_SIBLINGS_OPENED ? openLevels - 1 : 0;
  const child = (_: unknown, index: number) => {
    const key = keys?.[index] ?? String(index);
    const item = Reflect.get(value, key);
    return <Node key={key} name={key} value={item} depth={depth + 1} openLevels={childLevels} />;
  };
  return (
    <div>
      <button
        type="button"
        className="json-toggle"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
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
          {Array.from({ length: Math.min(shown, size) }, child)}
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
        </div>
      )}
    </div>
  );
}

const Node = memo(function Node(props: NodeProps): ReactNode {
  const { name, value } = props;
  const embedded = useMemo(() => parseEmbeddedJson(value), [value]);
  const container = isContainer(value) ? value : embedded;
  if (container) return <Branch {...props} value={container} embedded={Boolean(embedded)} />;
  return (
    <div className="json-leaf">
      <Name name={name} />
      <Scalar value={value} />
    </div>
  );
});

/** A closed container costs one bounded line, whatever it holds. */
export function JsonTree(props: { value: unknown; openLevels?: number }): ReactNode {
  return (
    <div className="json">
      <Node value={props.value} depth={0} openLevels={props.openLevels ?? 0} />
    </div>
  );
}
