import { type ReactNode, useEffect, useId, useState } from 'react';
import { type Params, replaceParams } from '../lib/route.js';

/** Long enough that a word is typed before its list is asked for. */
const TYPING_PAUSE_MS = 250;

interface FilterProps {
  label: string;
  /** The route parameter that it edits. */
  name: string;
  params: Params;
}

export function TextFilter(props: FilterProps & { placeholder?: string }): ReactNode {
  const { label, name, params, placeholder } = props;
  const [draft, setDraft] = useState<string>();
  // After Back or Forward, what was being typed belongs to another page.
  useEffect(() => {
    const drop = () => setDraft(undefined);
    addEventListener('popstate', drop);
    return () => removeEventListener('popstate', drop);
  }, []);
  useEffect(() => {
    if (draft === undefined) return;
    const timer = setTimeout(() => replaceParams({ [name]: draft.trim() }), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [draft, name]);
  const commit = () => {
    if (draft !== undefined) replaceParams({ [name]: draft.trim() });
    setDraft(undefined);
  };
  return (
    <label className="filter">
      {label}
      <input
        type="search"
        placeholder={placeholder}
        spellCheck={false}
        value={draft ?? params[name] ?? ''}
        onChange={(event) => setDraft(event.target.value)}
        onBlur={commit}
        onKeyDown={(event) => event.key === 'Enter' && !event.nativeEvent.isComposing && commit()}
      />
    </label>
  );
}

interface ChoiceProps extends FilterProps {
  options: readonly string[];
  /** The other parameters that a choice sets. */
  implies?(choice: string): Params;
}

export function ChoiceFilter({ label, name, params, options, implies }: ChoiceProps): ReactNode {
  const id = useId();
  return (
    <div className="filter">
      <label htmlFor={id}>{label}</label>
      <select
        id={id}
        value={params[name] ?? ''}
        onChange={({ target: { value } }) => replaceParams({ [name]: value, ...implies?.(value) })}
      >
        <option value="">Any</option>
        {options.map((option) => (
          <option key={option}>{option}</option>
        ))}
      </select>
    </div>
  );
}

export function CheckFilter({ label, name, params }: FilterProps): ReactNode {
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
