import { CircleAlert, Info, type LucideIcon, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from './controls.js';

const ICONS = { info: Info, warning: TriangleAlert, error: CircleAlert };

interface NoticeProps {
  tone: keyof typeof ICONS;
  children: ReactNode;
  onRetry?: () => void;
}

/** A line about what is shown beside it. */
export function Notice({ tone, children, onRetry }: NoticeProps): ReactNode {
  const Icon = ICONS[tone];
  return (
    <div className={`notice ${tone}`} role={tone === 'error' ? 'alert' : 'note'}>
      <Icon />
      <span>{children}</span>
      {onRetry && <Button label="Retry" onClick={onRetry} />}
    </div>
  );
}

interface BlankProps {
  icon: LucideIcon;
  title: string;
  children: ReactNode;
  action?: ReactNode;
}

/** Stands where content would be, and says why there is none. */
export function Blank({ icon: Icon, title, children, action }: BlankProps): ReactNode {
  return (
    <div className="blank">
      <Icon />
      <strong>{title}</strong>
      <p>{children}</p>
      {action}
    </div>
  );
}

export function Failure(props: { what: string; message: string; onRetry?(): void }): ReactNode {
  return (
    <div className="failure" role="alert">
      <Blank
        icon={CircleAlert}
        title={`Could not load ${props.what}`}
        action={props.onRetry && <Button label="Retry" onClick={props.onRetry} />}
      >
        {props.message}
      </Blank>
    </div>
  );
}

export function Loading(): ReactNode {
  return (
    <p className="loading" role="status">
      Loading…
    </p>
  );
}
