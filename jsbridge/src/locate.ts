const VITE_CACHE = /\/\.vite\/deps\/[^/]*$/;

/**
 * Where one of the package's files is, when a bundler has rewritten a URL of the
 * package's to one that does not work. Otherwise undefined.
 */
export function misplaced(rewritten: URL, name: string): string | undefined {
  const path = `jsbridge/dist/${name}`;
  // Before version 8, Vite's development server moves a dependency's scripts, but not its other files.
  if (VITE_CACHE.test(rewritten.href)) return rewritten.href.replace(VITE_CACHE, `/takg/${path}`);

  // On the server, Next.js can give the path that a browser would fetch.
  const modules = rewritten.href.startsWith("/") ? globalThis.process?.getBuiltinModule?.("node:module") : undefined;
  try {
    return modules?.createRequire(`${process.cwd()}/`).resolve("takg/package.json").replace(/package\.json$/, path);
  } catch {
    return undefined; // a server without node_modules may still render a page that imports the package
  }
}
