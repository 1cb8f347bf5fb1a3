import { useEffect, useEffectEvent } from 'react';

/** Whether the focused control has its own use for this key. */
function isTaken({ target, key }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (target.matches('select, input:not([type=range])')) return true;
  if (key === ' ') return target.matches('button, summary');
  // Up and down scroll a pane, but step in the timeline.
  if (key === 'ArrowUp' || key === 'ArrowDown')
    return !target.matches('body, [role=listbox], input');
  return false;
}

/** Runs the action that `actions` has for a pressed key, by its `KeyboardEvent.key`. */
export function useShortcuts(actions: Record<string, () => void>): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const action = actions[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey || isTaken(event)) return;
    event.preventDefault();
    action();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent) => onKeyDown(event);
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  }, []);
}
