import { Image as ImageIcon } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { type EmbeddedImage, imageBlob } from '../lib/embedded-image.js';
import { formatBytes } from '../lib/format.js';
import { Button } from './button.js';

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
