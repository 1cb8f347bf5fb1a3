import { Check, ChevronRight, Copy, type LucideIcon, Radio, RefreshCw, X } from 'lucide-react';
import { type ComponentProps, memo, type ReactNode, useEffect, useState } from 'react';
import { showControls } from '../lib/format.js';
import { type Params, replaceParams } from '../lib/route.js';

interface ButtonProps extends Omit<ComponentProps<'button'>, 'children'> {
  label: string;
  icon?: LucideIcon;
  /** When the label is drawn. A screen reader always gets it. */
  show?: 'always' | 'wide' | 'never';
  quiet?: boolean;
  shortcut?: string;
}

const LABEL_CLASS = { always: undefined, wide: 'wide-only', never: 'unseen' };

/** Buttons are drawn again at every step, and their icons are most of the work. */
const Icon = memo(({ icon: Drawing }: { icon: LucideIcon }) => <Drawing />);

export function Button(props: ButtonProps): ReactNode {
  const { label, icon, show = 'always', quiet, shortcut, className = '', ...rest } = props;
  return (
    <button
      type="button"
      className={`button ${quiet ? 'quiet' : ''} ${className}`}
      title={shortcut ? `${label} (${shortcut})` : label}
      {...rest}
    >
      {icon && <Icon icon={icon} />}
      <span className={LABEL_CLASS[show]}>{label}</span>
    </button>
  );
}

/** A button that reads as a link, within a text. */
export function LinkButton({ className = '', ...rest }: ComponentProps<'button'>): ReactNode {
  return <button type="button" className={`link ${className}`} {...rest} />;
}

export function ReloadButton(props: {
  isBusy: boolean;
  show?: 'wide';
  onClick(): void;
}): ReactNode {
  const { isBusy, ...rest } = props;
  return <Button icon={RefreshCw} label="Reload" aria-busy={isBusy} {...rest} />;
}

const OUTCOME_SHOWN_MS = 1500;

async function copyText(text: string): Promise<void> {
  if (isSecureContext) return navigator.clipboard.writeText(text);
  // A server on plain HTTP, as is usual on a private network, gets no Clipboard API.
  const fill = (event: ClipboardEvent) => {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
  };
  document.addEventListener('copy', fill);
  const copied = document.execCommand('copy');
  document.removeEventListener('copy', fill);
  if (!copied) throw new Error('The browser refused to copy');
}

export function CopyButton({ label, text }: { label: string; text: string }): ReactNode {
  const [outcome, setOutcome] = useState<{ label: string; icon: LucideIcon }>();
  useEffect(() => {
    if (!outcome) return;
    const timer = setTimeout(setOutcome, OUTCOME_SHOWN_MS, undefined);
    return () => clearTimeout(timer);
  }, [outcome]);
  const copy = () =>
    copyText(text).then(
      () => setOutcome({ label: 'Copied', icon: Check }),
      () => setOutcome({ label: 'Not copied', icon: X }),
    );
  return <Button label={label} icon={Copy} {...outcome} show="never" quiet onClick={copy} />;
}

/** Turns the route's `follow` parameter on and off, and sets those in `also` with it. */
export function FollowButton(props: { on: boolean; show?: 'wide'; also?: Params }): ReactNode {
  const { on, show, also } = props;
  const toggle = () => replaceParams({ ...also, follow: on ? '' : '1' });
  return <Button icon={Radio} label="Follow" show={show} aria-pressed={on} onClick={toggle} />;
}

interface SelectProps {
  /** Its name for a screen reader, or the ID that a label names. */
  label?: string;
  id?: string;
  value: string | undefined;
  options: readonly string[];
  /** What the page calls an option. */
  title?(option: string): string;
  onChange(option: string): void;
}

export function Select(props: SelectProps): ReactNode {
  const { label, options, title = showControls, onChange, ...rest } = props;
  return (
    <select aria-label={label} {...rest} onChange={({ target }) => onChange(target.value)}>
      {options.map((option) => (
        <option key={option} value={option}>
          {title(option)}
        </option>
      ))}
    </select>
  );
}

interface ToggleProps<Name> {
  label: string;
  options: readonly Name[];
  value: Name;
  onChange(value: NoInfer<Name>): void;
}

export function Segmented<Name extends string>(props: ToggleProps<Name>): ReactNode {
  return (
    <fieldset className="segmented" aria-label={props.label}>
      {props.options.map((option) => (
        <button
          key={option}
          type="button"
          aria-pressed={option === props.value}
          onClick={() => props.onChange(option)}
        >
          {option}
        </button>
      ))}
    </fieldset>
  );
}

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
