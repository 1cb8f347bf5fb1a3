import type { ScriptStep } from '../../format/kinds/session.js';
import { toText } from '../../format/recipe.js';

const nativeValues = {
  error: () => new Error('boom'),
  date: () => new Date('2026-01-02T03:04:05Z'),
  cycle() {
    const list: unknown[] = [];
    list.push(list);
    return list;
  },
};

export const hooks = {
  mask: (value: unknown): unknown =>
    JSON.parse(JSON.stringify(value), (_, member: unknown) =>
      typeof member === 'string' ? member.replaceAll('secret', '***') : member,
    ),
  throw(): never {
    throw new Error('the hook failed');
  },
};

/** A step's `with` and `native`, under the SDK's names. */
export function argumentsOf({
  with: given = '{}',
  native = {},
}: ScriptStep): Record<string, unknown> {
  const natives = Object.entries(native).map(
    ([name, kind]) => [name, nativeValues[kind]()] as const,
  );
  return Object.fromEntries(
    [...Object.entries(JSON.parse(toText(given))), ...natives].map(([name, value]) => [
      name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase()),
      value,
    ]),
  );
}
