import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { QUIET } from "./service.ts";
import { ROOT, temporaryFolder } from "./takg.ts";

/** Runs a program in a folder, and returns what it prints. */
export function run(cwd: string, command: string, ...args: string[]): string {
  return execFileSync(command, args, { cwd, env: QUIET, encoding: "utf8", stdio: "pipe" });
}

/** Packs the package as `make web` built it, and returns the tarball's path. */
export function pack(): string {
  const folder = temporaryFolder();
  return join(folder, run(ROOT, "npm", "pack", "--silent", "--ignore-scripts", "--pack-destination", folder).trim());
}

/** Writes a user's project, and returns its folder. */
export function writeApp(files: Record<string, string | Buffer>, parent?: string): string {
  const folder = temporaryFolder(parent);
  for (const [name, content] of Object.entries({ "package.json": '{ "private": true, "type": "module" }', ...files })) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}
