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

export function TextFilter({ label, name, params }: FilterProps): ReactNode {
  const [draft, setDraft] = useState<string>();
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
        spellCheck={false}
        value={draft ?? params[name] ?? ''}
        onChange={(event) => setDraft(event.target.value)}
        onBlur={commit}
      />
    </label>
  );
}

export function ChoiceFilter(props: FilterProps & { options: readonly string[] }): ReactNode {
  const { label, name, params, options } = props;
  const id = useId();
  return (
    <div className="filter">
      <label htmlFor={id}>{label}</label>
      <select
        id={id}
        value={params[name] ?? ''}
        onChange={(event) => replaceParams({ [name]: event.target.value })}
      >
        <option value="">Any</option>
        {options.map((option) => (
          <option key={option}>{option}</option>
        ))}
      </select>
    </div>
  );
}
