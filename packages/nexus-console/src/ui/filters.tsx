import { type ReactNode, useEffect, useId, useState } from 'react';
import { type Params, replaceParams, useParams } from '../lib/route.js';
import { Select } from './controls.js';

/** Long enough that a word is typed before its list is asked for. */
const TYPING_PAUSE_MS = 250;

interface FilterProps {
  label: string;
  /** The route parameter that it edits. */
  name: string;
  /** For a field that does not simply show its parameter. */
  value?: string;
}

interface TextProps extends FilterProps {
  placeholder?: string;
  /** For a field that is only a part of its parameter. */
  toParam?(text: string): string;
}

export function TextFilter(props: TextProps): ReactNode {
  const params = useParams();
  const { label, name, value = params[name] ?? '', placeholder, toParam = String } = props;
  const [draft, setDraft] = useState<string>();
  // After Back or Forward, what was being typed belongs to another page.
  useEffect(() => {
    const drop = () => setDraft(undefined);
    addEventListener('popstate', drop);
    return () => removeEventListener('popstate', drop);
  }, []);
  const typed = draft === undefined ? undefined : toParam(draft.trim());
  useEffect(() => {
    if (typed === undefined) return;
    const timer = setTimeout(() => replaceParams({ [name]: typed }), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed, name]);
  const commit = () => {
    if (typed !== undefined) replaceParams({ [name]: typed });
    setDraft(undefined);
  };
  return (
    <label className="filter">
      {label}
      <input
        type="search"
        placeholder={placeholder}
        spellCheck={false}
        value={draft ?? value}
        onChange={(event) => setDraft(event.target.value)}
        onBlur={commit}
        onKeyDown={(event) => event.key === 'Enter' && !event.nativeEvent.isComposing && commit()}
      />
    </label>
  );
}

interface ChoiceProps extends FilterProps {
  options: readonly string[];
  /** What the page calls an option, where that is not the option itself. The empty one is "Any". */
  titles?: Record<string, string>;
  /** The other parameters that a choice sets. */
  implies?(choice: string): Params;
}

export function ChoiceFilter(props: ChoiceProps): ReactNode {
  const params = useParams();
  const { label, name, value = params[name] ?? '', options, titles, implies } = props;
  const id = useId();
  return (
    <div className="filter">
      <label htmlFor={id}>{label}</label>
      <Select
        id={id}
        value={value}
        options={['', ...options]}
        title={(option) => titles?.[option] ?? (option || 'Any')}
        onChange={(choice) => replaceParams({ [name]: choice, ...implies?.(choice) })}
      />
    </div>
  );
}

export function CheckFilter({ label, name }: FilterProps): ReactNode {
  const params = useParams();
  return (
    <label className="check">
      <input
        type="checkbox"
        checked={Boolean(params[name])}
        onChange={(event) => replaceParams({ [name]: event.target.checked ? '1' : '' })}
      />
      {label}
    </label>
  );
}
