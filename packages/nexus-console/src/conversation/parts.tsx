import {
  type AsidePart,
  EDIT,
  type MessagePart,
  SOURCES,
  type ToolView,
  toolParts,
  withJsonParsed,
} from '@rainlib/nexus-replay-view';
import { isJsonObject } from '@rainlib/nexus-sdk/internal';
import { Fragment, memo, type ReactNode, use, useMemo, useState } from 'react';
import { imageIn, imagesWithin } from '../lib/embedded-image.js';
import { asLabel, formatCount, plural } from '../lib/format.js';
import { isLongText, readMarker } from '../lib/json-value.js';
import { useSessionView } from '../lib/session/session.js';
import { LinkButton } from '../ui/controls.js';
import { Image, JsonTree } from '../ui/json-tree.js';
import { ExpandContext, LongText, RevealContext } from '../ui/text.js';

/** A few screens: nearly every answer, and any command, is whole. */
export const MESSAGE_CHARS = 8000;

/** Instructions, thinking and tools' results are long, and seldom read whole, so they start shorter. */
export const ASIDE_CHARS = 400;

/** A message can hold any number of blocks; they are drawn this many at a time. */
const PARTS_PER_PAGE = 50;

/** More are left to the tree, where each has its button too. */
const MAX_IMAGES_BESIDE = 4;

/** As deep as tools put a command in their arguments. */
const ARGUMENT_LEVELS = 3;

const EDIT_LINES = /^([-+ ]).*(?:\n|$)(?:\1.*(?:\n|$))*/gm;

interface ValueProps {
  value: unknown;
  /** It says what a tool was told to do, or what went wrong, so no part of it may be out of sight. */
  isWhole?: boolean;
}

/** Prose is drawn without quotes, and anything else as a tree beside its images. */
export const Value = memo(function Value({ value, isWhole }: ValueProps): ReactNode {
  const tree = useMemo(() => withJsonParsed(value), [value]);
  const images = useMemo(() => imagesWithin(tree).slice(0, MAX_IMAGES_BESIDE), [tree]);
  const isExpanded = use(ExpandContext);
  if (typeof tree === 'string' && tree !== '' && !imageIn(tree)) {
    return (
      <div className="value json value-text">
        <LongText text={tree} limit={isWhole ? MESSAGE_CHARS : ASIDE_CHARS} />
      </div>
    );
  }
  // A result such as a command's has its lines in a field.
  const hasLines =
    isJsonObject(tree) &&
    Object.values(tree).some((each) => isLongText(each) && each.includes('\n'));
  const isBeside = typeof tree !== 'string' && !isWhole && !hasLines && !isExpanded;
  return (
    <div className={isWhole ? 'value whole' : 'value'}>
      <JsonTree
        value={value}
        openLevels={isWhole ? ARGUMENT_LEVELS : Number(hasLines)}
        wholeChars={isWhole ? MESSAGE_CHARS : undefined}
      />
      {/* biome-ignore lint/suspicious/noArrayIndexKey: images have no identity but their place */}
      {isBeside && images.map((image, place) => <Image key={place} image={image} />)}
    </div>
  );
});

/** A content block that is neither prose nor a tool, under its provider's name for it. */
function Block({ value }: { value: unknown }): ReactNode {
  const { type, thoughtSignature, ...fields } = isJsonObject(value) ? value : {};
  // Gemini and Bedrock name a block by its one key.
  const [[key, inner] = [], other] = Object.entries(fields);
  const isKeyed = type === undefined && !other && isJsonObject(inner) && !readMarker(value);
  if (typeof type !== 'string' && !isKeyed) return <Value value={value} />;
  return (
    <div className="block">
      <span className="tag">{asLabel(String(type ?? key))}</span>
      <Value value={isKeyed ? inner : value} />
    </div>
  );
}

function Aside({ part, limit }: { part: AsidePart; limit: number }): ReactNode {
  const { label, text } = part;
  if (label === EDIT) {
    const runs = [...text.matchAll(EDIT_LINES)].map(({ 0: lines, 1: sign, index }) => {
      const Tag = sign === '+' ? 'ins' : sign === '-' ? 'del' : 'span';
      return (
        <Tag key={index}>
          <LongText text={lines} limit={MESSAGE_CHARS} />
        </Tag>
      );
    });
    return <div className="json edit">{runs}</div>;
  }
  return (
    <div className="block">
      <span className="tag">{asLabel(label)}</span>
      <p className="prose">
        <LongText text={text} limit={label === SOURCES ? MESSAGE_CHARS : limit} />
      </p>
    </div>
  );
}

interface PartsProps {
  parts: readonly MessagePart[];
  /** How many characters of a text are drawn unasked. */
  limit: number;
  drawTool?(tool: ToolView): ReactNode;
}

function Paged<Part>(props: { parts: readonly Part[]; draw(part: Part): ReactNode }): ReactNode {
  const { parts, draw } = props;
  const [asked, setAsked] = useState(PARTS_PER_PAGE);
  const shown = use(RevealContext) ? parts.length : asked;
  return (
    <>
      {parts.slice(0, shown).map((part, place) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: parts have no identity but their place
        <Fragment key={place}>{draw(part)}</Fragment>
      ))}
      {parts.length > shown && (
        <LinkButton onClick={() => setAsked(shown + PARTS_PER_PAGE)}>
          Show more ({plural(parts.length - shown, 'block')})
        </LinkButton>
      )}
    </>
  );
}

export function Parts({ parts, limit, drawTool }: PartsProps): ReactNode {
  const draw = (part: MessagePart): ReactNode => {
    if (part.kind === 'tool') return drawTool?.(part);
    if (part.kind === 'json') return <Block value={part.value} />;
    if (part.kind === 'gap')
      return <div className="gap">Possibly missing: part of this message</div>;
    if (part.kind === 'aside')
      return <Aside part={part} limit={limit > MESSAGE_CHARS ? limit : ASIDE_CHARS} />;
    return (
      <p className="prose">
        <LongText text={part.text} limit={limit} />
      </p>
    );
  };
  return <Paged parts={parts} draw={draw} />;
}

/** A tool's arguments, result or error. */
export function ToolValue({ tool }: { tool: ToolView }): ReactNode {
  return (
    <div className="value">
      <Paged
        parts={toolParts(tool)}
        draw={(part) =>
          part.kind === 'aside' ? (
            <Aside part={part} limit={ASIDE_CHARS} />
          ) : (
            <Value
              value={part.kind === 'text' ? part.text : part.value}
              isWhole={tool.phase !== 'completed'}
            />
          )
        }
      />
    </div>
  );
}

/** An event's number, which goes to it. */
export function Jump({ index }: { index: number }): ReactNode {
  const { session, goTo } = useSessionView();
  const number = formatCount(session.start + index + 1);
  return (
    <button
      type="button"
      className="jump"
      title={`Go to event ${number}`}
      onClick={() => goTo(index)}
    >
      #{number}
    </button>
  );
}
