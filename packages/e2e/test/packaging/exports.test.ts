import { createRequire } from 'node:module';
import { join } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { ROOT, readManifest, SDK } from '../../../release/src/repository.js';

const require = createRequire(import.meta.url);
const { exports: entries } = readManifest(ROOT, SDK);
const publicEntries = Object.keys(entries).filter(
  (e) => !['./internal', './package.json'].includes(e),
);
const built = (path) => join(ROOT, SDK, path);

const declarations = publicEntries.map((entry) => built(entries[entry].import.types));
const program = ts.createProgram(declarations, {
  module: ts.ModuleKind.Node16,
  noLib: true,
  types: [],
});
const checker = program.getTypeChecker();

/** Each name that an entry point declares; a class is followed by its public members. */
function declared(entry) {
  const file = program.getSourceFile(built(entries[entry].import.types));
  return checker.getExportsOfModule(checker.getSymbolAtLocation(file)).map((symbol) => {
    const target = symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
    const members = target.flags & ts.SymbolFlags.Class ? [...target.members.keys()] : [];
    return { name: symbol.name, members: members.filter((name) => !name.startsWith('__')).sort() };
  });
}

test('the public names are the ones in exports.txt (vitest --update rewrites it)', async () => {
  const lines = publicEntries.flatMap((entry) => {
    const values = Object.keys(require(built(entries[entry].require.default)));
    const names = declared(entry).flatMap(({ name, members }) =>
      [name, ...members.map((member) => `${name}.${member}`)].map((text) =>
        values.includes(name) ? `  ${text}` : `  type ${text}`,
      ),
    );
    return [entry, ...names.sort()];
  });
  await expect(`${lines.join('\n')}\n`).toMatchFileSnapshot('exports.txt');
});

test.each(publicEntries)(
  '%s gives the same declared values however it is loaded',
  async (entry) => {
    const imported = Object.keys(await import(built(entries[entry].import.default))).sort();
    const { import: esm, require: cjs } = entries[entry];
    const others = [
      await import(built(esm.node ?? esm.default)),
      require(built(cjs.node ?? cjs.default)),
      require(built(cjs.default)),
    ];
    for (const other of others) expect(Object.keys(other).sort()).toEqual(imported);
    expect(declared(entry).map(({ name }) => name)).toEqual(expect.arrayContaining(imported));
  },
);
