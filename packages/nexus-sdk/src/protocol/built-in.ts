/**
 * One of Node's own modules, or undefined in a browser. It is asked for at run time, so that no
 * bundler meets an import of it.
 */
export function builtIn<Module>(name: string): Module | undefined {
  const { process } = globalThis as { process?: { getBuiltinModule?(name: string): unknown } };
  return process?.getBuiltinModule?.(name) as Module | undefined;
}
