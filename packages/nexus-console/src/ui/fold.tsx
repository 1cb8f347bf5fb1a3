import { ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';

interface FoldProps {
  summary: ReactNode;
  startsOpen?: boolean;
  /** Opens it whenever this changes to a number, whatever the reader chose before. */
  opensFor?: number | undefined;
  className?: string;
  children: ReactNode;
}

/** A part that the reader can fold away. Its content is not drawn while it is closed. */
export function Fold(props: FoldProps): ReactNode {
  const { summary, startsOpen = false, opensFor, className = '', children } = props;
  const [choice, setChoice] = useState<{ open: boolean; at?: number }>({ open: startsOpen });
  const open = choice.open || (opensFor !== undefined && opensFor !== choice.at);
  return (
    <div className={`fold ${className}`}>
      <button
        type="button"
        aria-expanded={open}
        onClick={() => setChoice({ open: !open, at: opensFor })}
      >
        <ChevronRight />
        {summary}
      </button>
      {open && children}
    </div>
  );
}
