import { type Artifacts, pythonModule } from './artifacts.js';
import type { Run } from './repository.js';

/** A rerun must send what the first run sent, so both start from the tagged commit and nothing else. */
export function checkTagged(root: string, version: string, run: Run): void {
  if (!run(root, 'git', 'tag', '--points-at', 'HEAD').split('\n').includes(`v${version}`)) {
    throw new Error(`HEAD is not tagged v${version}.`);
  }
  if (run(root, 'git', 'status', '--porcelain')) throw new Error('The working tree has changes.');
}

function isOnNpm(root: string, spec: string, run: Run): boolean {
  try {
    return run(root, 'npm', 'view', spec, 'version') !== '';
  } catch (error) {
    // Any other failure says nothing about whether it is there.
    if (/\bE404\b/.test(String(error))) return false;
    throw error;
  }
}

/** Sends whatever is not out yet, and yields a line for each step. Safe to run again after a failure. */
export function* publish(root: string, artifacts: Artifacts, run: Run): Generator<string> {
  const { version, npm, wheel, sdist, goTags } = artifacts;
  for (const { name, file } of npm) {
    const spec = `${name}@${version}`;
    const out = isOnNpm(root, spec, run);
    if (!out) run(root, 'npm', 'publish', file, '--access', 'public');
    yield `${spec} ${out ? 'was already on npm' : 'is on npm'}`;
  }

  const upload = ['upload', '--non-interactive', '--skip-existing', wheel, sdist];
  run(root, process.execPath, ...pythonModule(root, 'twine'), ...upload);
  yield 'The wheel and the sdist are on PyPI';

  // The nested modules need the root module's tag, so all arrive or none. Git passes over a tag
  // that is already at this commit, and refuses to move one that is not.
  run(root, 'git', 'push', '--atomic', 'origin', ...goTags.map((tag) => `HEAD:refs/tags/${tag}`));
  yield `${goTags.join(', ')} are on origin`;
}
