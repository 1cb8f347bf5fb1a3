import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { defineConfig } from 'tsup';

const consoleBuild = '../nexus-console/dist';
const metafile = 'dist/metafile-esm.json';

/** The licence of each library that the build has inlined, which must travel with it. */
function inlinedLicenses(): string {
  const paths = Object.keys(JSON.parse(readFileSync(metafile, 'utf8')).inputs);
  const folders = paths.flatMap((path) => /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []);
  const notices = [...new Set(folders)].sort().map((folder) => {
    const { name, version } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
    if (!file) throw new Error(`${name} has no licence file`);
    return `# ${name} ${version}\n\n${readFileSync(join(folder, file), 'utf8')}`;
  });
  return notices.join('\n');
}

// Whatever is not among `dependencies` is inlined. Node takes longer to find and link the hundreds
// of files of Kysely, Zod and Hono than to do all else that a start needs.
export default defineConfig({
  entry: {
    main: 'src/cli/main.ts',
    'scan-worker': 'src/core/scans/scan-worker.ts',
    'otlp-worker': 'src/core/otlp/worker.ts',
  },
  format: 'esm',
  target: 'node20',
  clean: true,
  // Commands import the store and the HTTP stack on demand, so `nexus --help` starts quickly.
  splitting: true,
  metafile: true,
  esbuildPlugins: [
    {
      // The SDK's entry for Node, as its package gives it. The portable one would load `fetch`.
      name: 'sdk-for-node',
      setup(build) {
        const path = resolve('../nexus-sdk/src/node.ts');
        build.onResolve({ filter: /^@rainlib\/nexus-sdk$/ }, () => ({ path, sideEffects: false }));
      },
    },
  ],
  async onSuccess() {
    writeFileSync('dist/licenses.txt', inlinedLicenses());
    rmSync(metafile);
    if (existsSync(consoleBuild)) cpSync(consoleBuild, 'dist/console', { recursive: true });
    else console.warn('The console is not built, so this build serves the API alone.');
  },
});
