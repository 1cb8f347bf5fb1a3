import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeAll, beforeEach, expect, test } from 'vitest';
import { GO, goModules, PYTHON, ROOT, run, SDK, SERVER, snapshot } from './repository.js';
import { releaseVersion, syncVersions, versionProblems } from './versions.js';

let copy: string;
const read = (path) => readFileSync(join(copy, path), 'utf8');
const change = (path, from, to) => writeFileSync(join(copy, path), read(path).replace(from, to));

beforeAll(() => {
  copy = mkdtempSync(join(tmpdir(), 'nexus-versions-'));
  snapshot(copy);
  return () => rmSync(copy, { recursive: true });
});

beforeEach(() => {
  run(copy, 'git', 'reset', '--hard');
});

test('versions, changelogs and the root package are in step', () => {
  expect(versionProblems(ROOT)).toEqual([]);
});

test('a changeset for one SDK moves every SDK to the next version', () => {
  const before = releaseVersion(copy);
  const changeset = '---\n"@rainlib/nexus-python": minor\n---\n\nAdd a thing.\n';
  writeFileSync(join(copy, '.changeset/thing.md'), changeset);
  run(copy, join(ROOT, 'node_modules/.bin/changeset'), 'version');
  syncVersions(copy);

  const version = releaseVersion(copy);
  expect(version).not.toBe(before);
  expect(versionProblems(copy)).toEqual([]);
  expect(read(`${PYTHON}/CHANGELOG.md`)).toContain('Add a thing.');
  expect(read(`${PYTHON}/pyproject.toml`)).toContain(`\nversion = "${version}"\n`);
  expect(read(`${GO}/version.go`)).toContain(`const Version = "${version}"`);
  expect(JSON.parse(read('package.json')).version).toBe(version);
  const [, ...nested] = goModules(copy);
  expect(nested).toContain(`${GO}/spool`);
  for (const module of nested) expect(read(`${module}/go.mod`)).toContain(`nexus-go v${version}`);
});

test.each([
  [`${PYTHON}/pyproject.toml`, /^version = "/m, 'version = "9', `${PYTHON}/pyproject.toml`],
  [`${GO}/version.go`, 'Version = "', 'Version = "9', `${GO}/version.go`],
  [`${GO}/package.json`, '"version": "', '"version": "9', `${GO}/package.json`],
  [`${SERVER}/CHANGELOG.md`, '\n## ', '\n## 9', `${SERVER}/CHANGELOG.md`],
  [`${SERVER}/package.json`, '"dependencies": {', '"dependencies": {"new": "1",', 'package.json'],
  [`${SDK}/package.json`, '"exports": {', '"exports": {"./new": "./dist/new.js",', 'package.json'],
])('a change to %s alone is noticed', (path, from, to, named) => {
  change(path, from, to);
  expect(versionProblems(copy).map((problem) => problem.split(' ')[0])).toEqual([named]);
});

test.each(['1.0.0-beta.1', '2.0.0'])('version %s is refused', (version) => {
  change(`${SDK}/package.json`, /"version": "[^"]+"/, `"version": "${version}"`);
  expect(() => syncVersions(copy)).toThrow(`${version} cannot be released`);
});
