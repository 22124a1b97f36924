import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const ROOT = join(import.meta.dirname, "../../../");
export const TAKG = join(ROOT, "bin/takg");
export const DIST = join(ROOT, "jsbridge/dist");
export const FILMS = join(ROOT, "site/films.takg");
/** Where `make web-test` installs the bundlers and workerd. */
export const TOOLS = join(ROOT, "jsbridge/test/tools");

/** A text that any film model gets right, since these tests are not about accuracy. */
export const REVIEW = "The Dark Knight gives Heath Ledger's Joker and Aaron Eckhart's Harvey Dent the run of Gotham.";
export const REVIEWED = "darkknight";

/** Runs the native program, and returns what it prints. */
export function takg(...args: string[]): string {
  return execFileSync(TAKG, args, { encoding: "utf8", stdio: "pipe", maxBuffer: 2 ** 30 });
}

/** Runs a native command with --json, and parses each line. */
export function takgJSON<T>(command: string, ...args: string[]): T[] {
  const lines = takg(command, "--json", ...args).trimEnd().split("\n");
  return lines.map((line) => JSON.parse(line) as T);
}

const cleanups: (() => void)[] = [];
process.on("exit", () => cleanups.reverse().forEach((cleanup) => cleanup()));

export function atExit(cleanup: () => void): void {
  cleanups.push(cleanup);
}

/** A new folder that goes when the process ends. */
export function temporaryFolder(parent = tmpdir()): string {
  const folder = mkdtempSync(join(parent, "takg-"));
  atExit(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Trains a model of the test shop, and returns its path. */
export function trainShop(...flags: string[]): string {
  const model = join(temporaryFolder(), "shop.takg");
  const shop = join(ROOT, "testdata/shop");
  takg("train", "--entities", join(shop, "products.csv"), "--texts", join(shop, "feedback.csv"), ...flags, "-o", model);
  return model;
}
