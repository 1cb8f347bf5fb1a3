import { displayJson, parseEmbeddedJson, writtenKeys } from '@rainlib/nexus-replay-view';
import { ChevronRight, Image as ImageIcon } from 'lucide-react';
import { memo, type ReactNode, use, useEffect, useMemo, useState } from 'react';
import { type EmbeddedImage, imageBlob, imageIn } from '../lib/embedded-image.js';
import { cut, formatBytes, formatCount, plural } from '../lib/format.js';
import {
  type Container,
  holdsMatch,
  isContainer,
  previewJson,
  readMarker,
} from '../lib/json-value.js';
import { Button, LinkButton } from './controls.js';
import { ExpandContext, LongText, Marked, Preview, RevealContext } from './text.js';

function Picture({ format, base64 }: EmbeddedImage): ReactNode {
  const [url, setUrl] = useState<string | null>();
  useEffect(() => {
    const blob = imageBlob({ format, base64 });
    const made = blob ? URL.createObjectURL(blob) : null;
    setUrl(made);
    return () => URL.revokeObjectURL(made ?? '');
  }, [format, base64]);
  if (url === null) return <span className="marker">The image is damaged or cut short.</span>;
  return url && <img src={url} alt={`Recorded ${format}`} onError={() => setUrl(null)} />;
}

/** An image that a body holds. It is decoded only when the reader asks to see it. */
export function Image({ image }: { image: EmbeddedImage }): ReactNode {
  const [shown, setShown] = useState(false);
  const size = formatBytes(Math.floor(image.base64.length * 0.75));
  return (
    <span className="image">
      <Button
        icon={ImageIcon}
        label={`${shown ? 'Hide' : 'Show'} image (${image.format}, ${size})`}
        onClick={() => setShown(!shown)}
      />
      {shown && <Picture {...image} />}
    </span>
  );
}

/** Children are added this many at a time, so that no array is too long to open. */
const CHILDREN_PER_PAGE = 50;

/** Deeper levels leave no room for text beside their indentation. Raw JSON has them. */
const MAX_DEPTH = 12;

/** Children open unasked only in a container this small, which bounds the rows of a first paint. */
const MAX_SIBLINGS_OPENED = 8;

const PREVIEW_CHARS = 240;
const STRING_CHARS = 400;

interface TreeProps {
  value: unknown;
  /** How many levels, from this one down, start open. */
  openLevels?: number;
  /** If given, strings are whole up to this length, and only what a preview would cut starts open. */
  wholeChars?: number | undefined;
}

interface NodeProps extends TreeProps {
  name?: string | number;
  depth: number;
  /** Opens the way to each match of this text. */
  reveal: string;
}

function Name({ name }: Pick<NodeProps, 'name'>): ReactNode {
  if (name === undefined) return null;
  const label = (key: string) => (key.length > STRING_CHARS ? `${cut(key, STRING_CHARS)}…` : key);
  return (
    <span className="json-name">
      <bdi>{typeof name === 'number' ? name : <Marked text={label(name)} />}</bdi>:{' '}
    </span>
  );
}

function Scalar({ value, wholeChars = STRING_CHARS }: TreeProps): ReactNode {
  const image = imageIn(value);
  if (image) return <Image image={image} />;
  if (typeof value === 'string') {
    return (
      <span className="json-string">
        "
        <bdi>
          <LongText text={value} limit={wholeChars} />
        </bdi>
        "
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
  const { name, value, depth, openLevels = 0, wholeChars, embedded, reveal } = props;
  /** A new search overrides it. */
  const [choice, setChoice] = useState<{ open: boolean; reveal: string }>();
  const [shown, setShown] = useState(CHILDREN_PER_PAGE);
  const keys = useMemo(() => (Array.isArray(value) ? undefined : writtenKeys(value)), [value]);
  const size = keys?.length ?? (value as unknown[]).length;
  const matching = useMemo(() => {
    if (!reveal) return [];
    const members = keys?.map((key) => [key, Reflect.get(value, key)]) ?? (value as unknown[]);
    return [...members.keys()].filter((index) => holdsMatch(members[index], reveal));
  }, [value, keys, reveal]);
  const startsOpen =
    use(ExpandContext) ||
    (openLevels > 0 && !(wholeChars && previewJson(value, PREVIEW_CHARS).isWhole));
  const open = (matching.length > 0 && choice?.reveal !== reveal) || (choice?.open ?? startsOpen);

  if (size === 0 || depth >= MAX_DEPTH) {
    const note = size === 0 ? displayJson(value) : `Deeper than ${MAX_DEPTH} levels: see Raw JSON`;
    return (
      <div className="json-leaf">
        <Name name={name} />
        <span className="json-note">
          {matching.length > 0 ? (
            <LongText text={displayJson(value)} limit={PREVIEW_CHARS} />
          ) : (
            note
          )}
        </span>
      </div>
    );
  }
  const child = (index: number) => {
    const key = keys?.[index] ?? index;
    const place = {
      depth: depth + 1,
      openLevels: size <= MAX_SIBLINGS_OPENED ? openLevels - 1 : 0,
      wholeChars,
      reveal: matching.includes(index) ? reveal : '',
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
              <Preview value={value} length={PREVIEW_CHARS} />
            </span>
          )}
        </span>
      </button>
      {open && (
        <div className="json-children">
          {Array.from({ length: Math.min(shown, size) }, (_, index) => child(index))}
          {shown < size && (
            <LinkButton className="json-leaf" onClick={() => setShown(shown + CHILDREN_PER_PAGE)}>
              Show {Math.min(CHILDREN_PER_PAGE, size - shown)} more ({formatCount(size - shown)}{' '}
              left)
            </LinkButton>
          )}
          {matching
            .filter((index) => index >= shown)
            .slice(0, CHILDREN_PER_PAGE)
            .map(child)}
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
      {marker ? <span className="marker">{marker.note}</span> : <Scalar {...props} />}
    </div>
  );
});

/** A closed container costs one bounded line, whatever it holds. */
export function JsonTree(props: TreeProps): ReactNode {
  return (
    <div className="json">
      <Node key={String(use(ExpandContext))} {...props} depth={0} reveal={use(RevealContext)} />
    </div>
  );
}
