import { join } from 'node:path';
import { goModules, PYTHON, readManifest, run, SDK, SERVER } from './repository.js';
import { releaseVersion } from './versions.js';

export interface Artifacts {
  version: string;
  npm: { name: string; file: string }[];
  wheel: string;
  sdist: string;
  /** A Go module in a subfolder is released by a tag that starts with that folder. */
  goTags: string[];
}

/** Arguments for Node that run a module in the Python SDK's own environment. */
export function pythonModule(root: string, name: string): string[] {
  return [join(root, PYTHON, 'scripts/venv.js'), '-m', name];
}

/** Packs a workspace that has been built. */
export function packArtifacts(root: string, folder: string): Artifacts {
  const version = releaseVersion(root);
  const npm = [SDK, SERVER].map((source) => {
    const { name } = readManifest(root, source);
    const file = join(folder, `${name.slice(1).replace('/', '-')}-${version}.tgz`);
    // `prepack` would build again, and empty dist/ under whoever is using it.
    run(join(root, source), 'pnpm', 'pack', '--config.ignore-scripts=true', '--out', file);
    return { name, file };
  });
  // The wheel is built from the sdist, which proves the sdist whole.
  run(root, process.execPath, ...pythonModule(root, 'build'), '--outdir', folder, PYTHON);
  return {
    version,
    npm,
    wheel: join(folder, `nexus_instrumentation-${version}-py3-none-any.whl`),
    sdist: join(folder, `nexus_instrumentation-${version}.tar.gz`),
    goTags: goModules(root).map((module) => `${module}/v${version}`),
  };
}
