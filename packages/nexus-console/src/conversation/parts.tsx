import type { MessagePart, ToolView } from '@rainlib/nexus-replay-view';
import { isJsonObject } from '@rainlib/nexus-sdk/internal';
import { Fragment, memo, type ReactNode, use, useMemo, useState } from 'react';
import { imagesWithin } from '../lib/embedded-image.js';
import { holdsMatch } from '../lib/find-text.js';
import { asLabel, plural } from '../lib/format.js';
import { parseEmbeddedJson } from '../lib/json-value.js';
import { Image } from '../ui/image.js';
import { JsonTree } from '../ui/json-tree.js';
import { LongText, RevealContext } from '../ui/text.js';

export const MESSAGE_CHARS = 2000;

/** Instructions, thinking and tool values are long, and seldom read whole, so they start shorter. */
export const ASIDE_CHARS = 400;

/** A message can hold any number of blocks; they are drawn this many at a time. */
const PARTS_PER_PAGE = 50;

/** More are left to the tree, where each has its button too. */
const MAX_IMAGES_BESIDE = 4;

function Images({ value }: { value: unknown }): ReactNode {
  const images = useMemo(() => imagesWithin(value).slice(0, MAX_IMAGES_BESIDE), [value]);
  // biome-ignore lint/suspicious/noArrayIndexKey: images have no identity but their place
  return images.map((image, place) => <Image key={place} image={image} />);
}

/** Prose is drawn without quotes, and anything else as a closed tree beside its images. */
export const Value = memo(function Value({ value }: { value: unknown }): ReactNode {
  const isProse = typeof value === 'string' && value !== '' && !parseEmbeddedJson(value);
  return (
    <div className="value">
      {isProse ? (
        <div className="json value-text">
          <LongText text={value} limit={ASIDE_CHARS} />
        </div>
      ) : (
        <JsonTree value={value} />
      )}
      <Images value={value} />
    </div>
  );
});

/** A content block that is neither prose nor a tool, under its provider's name for it. */
function Block({ value }: { value: unknown }): ReactNode {
  if (!isJsonObject(value) || typeof value.type !== 'string') return <Value value={value} />;
  return (
    <div className="block">
      <span className="tag">{asLabel(value.type)}</span>
      <Value value={value} />
    </div>
  );
}

interface PartsProps {
  parts: readonly MessagePart[];
  /** How many characters of a text are drawn unasked. */
  limit: number;
  drawTool?(tool: ToolView): ReactNode;
}

export function Parts({ parts, limit, drawTool }: PartsProps): ReactNode {
  const [shown, setShown] = useState(PARTS_PER_PAGE);
  const reveal = use(RevealContext);
  const draw = (part: MessagePart): ReactNode => {
    if (part.kind === 'tool') return drawTool?.(part);
    if (part.kind === 'json') return <Block value={part.value} />;
    if (part.kind === 'gap')
      return <div className="gap">Possibly missing: part of this message</div>;
    if (part.kind === 'text') {
      return (
        <p className="prose">
          <LongText text={part.text} limit={limit} />
        </p>
      );
    }
    return (
      <div className="block">
        <span className="tag">{part.label}</span>
        <p className="prose">
          <LongText text={part.text} limit={limit > MESSAGE_CHARS ? limit : ASIDE_CHARS} />
        </p>
      </div>
    );
  };
  const laterMatch = reveal && parts.slice(shown).find((part) => holdsMatch(part, reveal));
  return (
    <>
      {parts.slice(0, shown).map((part, place) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: parts have no identity but their place
        <Fragment key={place}>{draw(part)}</Fragment>
      ))}
      {parts.length > shown && (
        <button type="button" className="link" onClick={() => setShown(shown + PARTS_PER_PAGE)}>
          Show more ({plural(parts.length - shown, 'block')})
        </button>
      )}
      {laterMatch && draw(laterMatch)}
    </>
  );
}
