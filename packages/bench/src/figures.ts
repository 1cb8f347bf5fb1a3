export function median(samples: readonly number[]): number {
  const sorted = samples.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? 0) + (sorted[Math.ceil(middle)] ?? 0)) / 2;
}

/** Takes the text of `/proc/PID/status`. A process's own `maxRSS` would begin at its parent's. */
export function peakMib(status: string): number {
  return Number(/VmHWM:\s*(\d+)/.exec(status)?.[1]) / 1024;
}

export function figure(value: number, digits = 0): string {
  return value.toLocaleString('en-US', {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  });
}

/** The median, then the range. */
export function spread(samples: readonly number[], digits = 0): string {
  const [low, high] = [Math.min(...samples), Math.max(...samples)];
  return `${figure(median(samples), digits)} (${figure(low, digits)} to ${figure(high, digits)})`;
}

export function ratio(ours: readonly number[], theirs: readonly number[]): string {
  return `${figure(median(ours) / median(theirs), 2)}x`;
}

/** Markdown, ready for the docs. */
export function printTable(title: string, head: string[], rows: string[][]): void {
  const lines = [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`);
  console.log(`\n## ${title}\n\n${lines.join('\n')}`);
}
