import { mkdirSync, rmSync } from 'node:fs';
import { join, relative } from 'node:path';
import { Command } from 'commander';
import { type Artifacts, packArtifacts, pythonModule } from './artifacts.js';
import { checkTagged, publish } from './publish.js';
import { ROOT, run } from './repository.js';
import { releaseVersion, syncVersions, versionProblems } from './versions.js';

function build(): Artifacts {
  const problems = versionProblems(ROOT);
  if (problems.length > 0) throw new Error(problems.join('\n'));
  const folder = join(ROOT, 'dist');
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  console.log(`Building ${releaseVersion(ROOT)}`);
  run(ROOT, 'pnpm', 'build');
  const artifacts = packArtifacts(ROOT, folder);
  const { npm, wheel, sdist, goTags } = artifacts;
  run(ROOT, process.execPath, ...pythonModule(ROOT, 'twine'), 'check', '--strict', wheel, sdist);
  for (const { file } of npm) console.log(`npm     ${relative(ROOT, file)}`);
  for (const file of [wheel, sdist]) console.log(`PyPI    ${relative(ROOT, file)}`);
  for (const tag of goTags) console.log(`Go tag  ${tag}`);
  return artifacts;
}

const program = new Command('pnpm release');

program
  .command('dry-run', { isDefault: true })
  .description('Build the tarballs, wheel and sdist into dist/, and print the Go tags.')
  .action(() => {
    build();
    console.log('Nothing was published.');
  });

program
  .command('sync')
  .description("Copy the SDK's version and entry points to the files that repeat them.")
  .action(() => {
    for (const path of syncVersions(ROOT)) console.log(`Updated ${path}`);
  });

program
  .command('publish')
  .description('Build the tagged commit, and publish whatever is not out yet.')
  .action(() => {
    checkTagged(ROOT, releaseVersion(ROOT), run);
    for (const line of publish(ROOT, build(), run)) console.log(line);
  });

try {
  program.parse();
} catch (error) {
  program.error((error as Error).message);
}
