import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { GO, PYTHON, readManifest, SDK, SERVER, sourceFiles } from './repository.js';
import { mirroredFields } from './root-manifest.js';

/** The `fixed` group of .changeset/config.json. */
const RELEASED = [SDK, SERVER, PYTHON, GO];

const OUR_GO_MODULES = /(github\.com\/rainlib\/nexus\/packages\/nexus-go\S* v)\S+/g;

export function releaseVersion(root: string): string {
  const { version } = readManifest(root, SDK);
  // Python spells a prerelease its own way, and Go wants a new module path from version 2.
  if (/^[01]\.\d+\.\d+$/.test(version)) return version;
  throw new Error(`${version} cannot be released: the version must be 0.x.y or 1.x.y.`);
}

/** The files that Changesets cannot update and that are behind, each with the text it should have. */
function staleFiles(root: string): Map<string, string> {
  const version = releaseVersion(root);
  const stale = new Map<string, string>();
  const edit = (path: string, pattern: RegExp, required: boolean) => {
    const text = readFileSync(join(root, path), 'utf8');
    if (required && !pattern.test(text)) throw new Error(`${path} has no line like ${pattern}.`);
    const edited = text.replace(pattern, (_, before) => before + version);
    if (edited !== text) stale.set(path, edited);
  };
  edit(`${PYTHON}/pyproject.toml`, /^(version = ")[^"]+/m, true);
  edit(`${GO}/version.go`, /^(const Version = ")[^"]+/m, true);
  for (const path of sourceFiles(root, '*go.mod')) edit(path, OUR_GO_MODULES, false);

  const manifest = readManifest(root, '.');
  const mirrored = { ...manifest, ...mirroredFields(root) };
  if (!isDeepStrictEqual(manifest, mirrored)) {
    stale.set('package.json', `${JSON.stringify(mirrored, null, 2)}\n`);
  }
  return stale;
}

/** Brings the other files into step with the SDK's and the server's package.json, and names them. */
export function syncVersions(root: string): string[] {
  const stale = staleFiles(root);
  for (const [path, text] of stale) writeFileSync(join(root, path), text);
  return [...stale.keys()];
}

/** Everything that is out of step with the SDK's version, as sentences. */
export function versionProblems(root: string): string[] {
  const version = releaseVersion(root);
  const problems = [...staleFiles(root).keys()].map(
    (path) => `${path} is out of step: run \`pnpm release sync\`, then \`pnpm install\`.`,
  );
  for (const folder of RELEASED) {
    if (readManifest(root, folder).version !== version) {
      problems.push(`${folder}/package.json is not at ${version}.`);
    }
    const changelog = readFileSync(join(root, folder, 'CHANGELOG.md'), 'utf8');
    if (/^## (.*)/m.exec(changelog)?.[1] !== version) {
      problems.push(`${folder}/CHANGELOG.md does not start with ${version}.`);
    }
  }
  return problems;
}
