import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { checkTagged, publish } from './publish.js';
import { commitAll, run } from './repository.js';

const artifacts = {
  version: '1.2.3',
  npm: [
    { name: 'sdk', file: 'sdk@1.2.3' },
    { name: 'server', file: 'server@1.2.3' },
  ],
  wheel: 'wheel',
  sdist: 'sdist',
  goTags: ['go/spool/v1.2.3', 'go/v1.2.3'],
};

let work: string;
let origin: string;
/** What the registries hold. Like the real ones, they refuse a second upload. */
let uploaded: string[];

beforeEach(() => {
  const folder = mkdtempSync(join(tmpdir(), 'nexus-publish-'));
  [work, origin, uploaded] = [join(folder, 'work'), join(folder, 'origin'), []];
  run(folder, 'git', 'init', '--bare', origin);
  run(folder, 'git', 'clone', origin, work);
  commitAll(work);
  return () => rmSync(folder, { recursive: true });
});

/** Real git, with stand-ins for npm and twine. It fails once it has done `budget` things. */
function tools(budget = Number.POSITIVE_INFINITY) {
  let left = budget;
  const spend = () => {
    if (left-- === 0) throw new Error('ECONNRESET');
  };
  const upload = (file) => {
    spend();
    if (uploaded.includes(file)) throw new Error(`${file} exists`);
    uploaded.push(file);
  };
  return (cwd, program, ...args) => {
    spend();
    if (program === 'git') return run(cwd, program, ...args);
    if (args[0] === 'view' && !uploaded.includes(args[1])) throw new Error('npm error code E404');
    if (args[0] === 'publish') upload(args[1]);
    for (const file of args.includes('twine') ? args.slice(-2) : []) {
      if (!(args.includes('--skip-existing') && uploaded.includes(file))) upload(file);
    }
    return '1.2.3';
  };
}

test.each([...Array(10).keys()])('a publish that fails at step %i can be run again', (step) => {
  expect(() => [...publish(work, artifacts, tools(step))]).toThrow('ECONNRESET');
  Array.from(publish(work, artifacts, tools()));
  expect(uploaded).toEqual(['sdk@1.2.3', 'server@1.2.3', 'wheel', 'sdist']);
  expect(run(origin, 'git', 'tag').split('\n')).toEqual(artifacts.goTags);
});

test('a finished publish can be run again', () => {
  Array.from(publish(work, artifacts, tools()));
  expect([...publish(work, artifacts, tools())]).toContain('sdk@1.2.3 was already on npm');
});

test('a Go tag at another commit is not moved, and no other is pushed', () => {
  run(work, 'git', 'push', 'origin', 'HEAD:refs/tags/go/v1.2.3');
  commitAll(work);
  expect(() => [...publish(work, artifacts, tools())]).toThrow('already exists');
  expect(run(origin, 'git', 'tag')).toBe('go/v1.2.3');
});

test('only a clean checkout of the tagged commit is published', () => {
  expect(() => checkTagged(work, '1.2.3', run)).toThrow('HEAD is not tagged v1.2.3');
  run(work, 'git', 'update-ref', 'refs/tags/v1.2.3', 'HEAD');
  expect(() => checkTagged(work, '1.2.3', run)).not.toThrow();
  writeFileSync(join(work, 'stray'), '');
  expect(() => checkTagged(work, '1.2.3', run)).toThrow('The working tree has changes');
});
