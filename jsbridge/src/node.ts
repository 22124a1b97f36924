type Builtins = Partial<Pick<NodeJS.Process, "getBuiltinModule">>;

/** Node's modules, or undefined in a browser. Unlike imports, these are hidden from bundlers. */
export function node() {
  const process: Builtins | undefined = globalThis.process;
  if (!process?.getBuiltinModule) return undefined;
  return {
    fs: process.getBuiltinModule("node:fs"),
    zlib: process.getBuiltinModule("node:zlib"),
  };
}
