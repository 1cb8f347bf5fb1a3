import { type ReactNode, useState } from 'react';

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

interface PanesProps {
  className: string;
  panes: Record<string, ReactNode>;
  /** The one that a narrow screen starts with. */
  first: string;
}

/** Side by side on a wide screen, and one at a time on a narrow one. */
export function Panes({ className, panes, first }: PanesProps): ReactNode {
  const [active, setActive] = useState(first);
  return (
    <>
      <div className="pane-switch">
        <Segmented label="Pane" options={Object.keys(panes)} value={active} onChange={setActive} />
      </div>
      <div className={`panes ${className}`}>
        {Object.entries(panes).map(([name, pane]) => (
          <section key={name} aria-label={name} className={name === active ? 'active' : undefined}>
            {pane}
          </section>
        ))}
      </div>
    </>
  );
}
