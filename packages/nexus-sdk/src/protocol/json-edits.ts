// A JSON value as a few changes to another. The three kinds of change are those of JSON Patch.

import { isSameJson, type JsonPath, jsonPointer, memberOf } from './difference.js';
import { isJsonObject, type JsonObject } from './json-object.js';

/** More messages than an agent drops or puts in at once, and it keeps the work linear. */
const LOOK_AHEAD = 64;

export type Edit = ['add' | 'replace', string, unknown] | ['remove', string];

export function pointerKeys(pointer: string): string[] {
  const [, ...keys] = pointer.split('/');
  return keys.map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
}

/** Gives undefined if the edit does not fit. */
function edited(holder: unknown, [key, ...rest]: string[], edit: Edit): unknown {
  if (key === undefined) return undefined;
  const old = memberOf(holder, key);
  const kind = rest.length > 0 ? 'replace' : edit[0];
  const value = rest.length > 0 ? edited(old, rest, edit) : edit[2];
  if (kind !== 'remove' && value === undefined) return undefined;
  if (Array.isArray(holder)) {
    if (old === undefined && (kind !== 'add' || key !== String(holder.length))) return undefined;
    return holder.toSpliced(
      Number(key),
      kind === 'add' ? 0 : 1,
      ...(kind === 'remove' ? [] : [value]),
    );
  }
  if (!isJsonObject(holder) || (old === undefined && kind !== 'add')) return undefined;
  const copy = { ...holder, [key]: value };
  if (kind === 'remove') delete copy[key];
  return copy;
}

/** A copy that shares with `value` all that the edit leaves alone, or undefined if it does not fit. */
export function applyEdit(value: unknown, edit: unknown): unknown {
  if (!Array.isArray(edit) || !['add', 'replace', 'remove'].includes(edit[0])) return undefined;
  const pointer: unknown = edit[1];
  if (typeof pointer !== 'string' || !pointer.startsWith('/')) return undefined;
  return edited(value, pointerKeys(pointer), edit as Edit);
}

/** How many places after `from` the list has this item, or 0. */
function distanceTo(item: unknown, list: unknown[], from: number): number {
  const ahead = list.slice(from + 1, from + 1 + LOOK_AHEAD);
  return ahead.findIndex((each) => isSameJson(each, item)) + 1;
}

/** The edits that make `after` of `before`. */
export function editsBetween(before: JsonObject, after: JsonObject): Edit[] {
  const edits: Edit[] = [];

  function editList(a: unknown[], b: unknown[], path: JsonPath): void {
    for (let i = 0, j = 0; i < a.length || j < b.length; ) {
      if (i < a.length && j < b.length && isSameJson(a[i], b[j])) {
        i++;
        j++;
        continue;
      }
      const pointer = jsonPointer([...path, j]);
      const dropped = j === b.length ? a.length - i : distanceTo(b[j], a, i);
      const inserted = i === a.length ? b.length - j : distanceTo(a[i], b, j);
      if (inserted > 0 && (dropped === 0 || inserted < dropped)) {
        for (const end = j + inserted; j < end; j++)
          edits.push(['add', jsonPointer([...path, j]), b[j]]);
      } else if (dropped > 0) {
        for (const end = i + dropped; i < end; i++) edits.push(['remove', pointer]);
      } else edit(a[i++], b[j], [...path, j++]);
    }
  }

  function edit(a: unknown, b: unknown, path: JsonPath): void {
    if (a === b) return;
    if (a === undefined) edits.push(['add', jsonPointer(path), b]);
    else if (b === undefined) edits.push(['remove', jsonPointer(path)]);
    else if (Array.isArray(a) && Array.isArray(b)) editList(a, b, path);
    else if (isJsonObject(a) && isJsonObject(b)) {
      for (const key of [...new Set([...Object.keys(a), ...Object.keys(b)])].sort()) {
        edit(memberOf(a, key), memberOf(b, key), [...path, key]);
      }
    } else if (!isSameJson(a, b)) edits.push(['replace', jsonPointer(path), b]);
  }

  edit(before, after, []);
  return edits;
}
