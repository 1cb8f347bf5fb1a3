import { parseTimestamp, type TokenCounts } from '@rainlib/nexus-sdk/internal';

const COUNT = new Intl.NumberFormat('en');
const DATE_TIME = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'medium' });

// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it looks for
const HIDDEN_CONTROLS = /[\0-\x08\x0b\x0c\x0e-\x1f]/g;
const CONTROL_PICTURES = 0x2400;

/** These reorder the text after them, so that `1234` may read `4321`. */
const DIRECTION_CONTROLS = /[\u202a-\u202e\u2066-\u2069]/g;

/** Draws control characters, such as ␛ or ⟨U+202E⟩, where a browser would hide or obey them. */
export function showControls(text: string): string {
  return text
    .replace(HIDDEN_CONTROLS, (control) =>
      String.fromCharCode(CONTROL_PICTURES + control.charCodeAt(0)),
    )
    .replace(
      DIRECTION_CONTROLS,
      (control) => `⟨U+${control.charCodeAt(0).toString(16).toUpperCase()}⟩`,
    );
}

/** Cuts text without splitting a surrogate pair. */
export function cut(text: string, length: number): string {
  return text.length <= length ? text : text.slice(0, length).replace(/[\ud800-\udbff]$/, '');
}

/** More than any heading has room for. */
const LABEL_CHARS = 200;

/** A name from a body, such as a role or a tool's, which can be of any length. */
export function asLabel(text: string): string {
  return showControls(cut(text, LABEL_CHARS));
}

export function formatBytes(bytes: number): string {
  if (bytes < 1024) return `${bytes} B`;
  const kib = bytes / 1024;
  return kib < 1024 ? `${kib.toFixed(1)} KiB` : `${(kib / 1024).toFixed(1)} MiB`;
}

export function formatCount(count: number): string {
  return COUNT.format(count);
}

export function plural(count: number, one: string, many = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

/** In the reader's own time zone. */
export function formatTime(timestamp: string): string {
  const instant = parseTimestamp(timestamp);
  return instant ? DATE_TIME.format(instant.seconds * 1000) : '';
}

/** Exact below a millisecond, where subtracting two `Date`s is not. */
export function millisBetween(from: string, to: string): number {
  const start = parseTimestamp(from);
  const end = parseTimestamp(to);
  if (!start || !end) return 0;
  return (end.seconds - start.seconds) * 1000 + (end.nanos - start.nanos) / 1e6;
}

export function formatDuration(ms: number): string {
  if (ms > 0 && ms < 0.9995) return `${Math.round(ms * 1000)} µs`;
  if (ms < 999.5) return `${Math.round(ms)} ms`;
  if (ms < 59_500) return `${(ms / 1000).toFixed(1)} s`;
  const seconds = Math.round(ms / 1000);
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  if (hours === 0) return `${minutes}m ${seconds % 60}s`;
  return hours < 24 ? `${hours}h ${minutes % 60}m` : `${Math.floor(hours / 24)}d ${hours % 24}h`;
}

/** Empty when no time passed: an imported transcript has no times, and "0 ms" would invent one. */
export function formatElapsed(from: string, to: string | undefined): string {
  const ms = to ? millisBetween(from, to) : 0;
  return ms > 0 ? formatDuration(ms) : '';
}

/** Such as "9,003 tokens in (9,000 cached), 12 out". Empty if neither count is known. */
export function formatTokens(counts: TokenCounts): string {
  const part = (
    count: number | undefined,
    unit: string,
    of: Record<string, number | undefined>,
  ) => {
    const shares = Object.entries(of).flatMap(([name, n]) =>
      n ? `${formatCount(n)} ${name}` : [],
    );
    const within = shares.length > 0 ? ` (${shares.join(', ')})` : '';
    return count !== undefined && `${formatCount(count)} ${unit}${within}`;
  };
  const input = part(counts.inputTokens, 'tokens in', {
    cached: counts.cachedTokens,
    'written to the cache': counts.cacheWriteTokens,
  });
  const unit = input ? 'out' : 'tokens out';
  const output = part(counts.outputTokens, unit, { reasoning: counts.reasoningTokens });
  return [input, output].filter(Boolean).join(', ');
}
