import { type ReactNode, useEffect, useId, useState } from 'react';
import { type Params, replaceParams } from '../lib/route.js';

/** Long enough that a word is typed before its list is asked for. */
const TYPING_PAUSE_MS = 250;

interface FilterProps {
  label: string;
  /** The route parameter that it edits. */
  name: string;
  params: Params;
  options?: readonly string[];
}

export function TextFilter({ label, name, params, options }: FilterProps): ReactNode {
  const [draft, setDraft] = useState<string>();
  const listId = useId();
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
        list={options && listId}
        value={draft ?? params[name] ?? ''}
        onChange={(event) => setDraft(event.target.value)}
        onBlur={commit}
      />
      {options && (
        <datalist id={listId}>
          {options.map((option) => (
            <option key={option} value={option} />
          ))}
        </datalist>
      )}
    </label>
  );
}

export function ChoiceFilter({ label, name, params, options }: Required<FilterProps>): ReactNode {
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
