// Makes models and sites with bin/takg, in a folder that is removed afterwards.
import { execFileSync, spawn } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { TestContext } from "node:test";

const ROOT = join(import.meta.dirname, "../../..");
const scratch = mkdtempSync(join(tmpdir(), "takg-site-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

const TAKG = join(ROOT, "bin/takg");
export const SHOP = ["--entities", "testdata/shop/products.csv", "--texts", "testdata/shop/feedback.csv"];

export function takg(...args: string[]): string {
  return execFileSync(TAKG, args, { cwd: ROOT, encoding: "utf8", stdio: "pipe" });
}

/** Runs `takg serve` until the test ends, and returns the address that it prints. */
export async function serve(t: TestContext): Promise<string> {
  const server = spawn(TAKG, ["serve", "--addr", "127.0.0.1:0"], { stdio: ["ignore", "pipe", "inherit"] });
  t.after(() => server.kill());
  for await (const line of createInterface(server.stdout)) {
    const address = /http:\/\/[\d.]+:\d+/.exec(line);
    if (address) return `${address[0]}/`;
  }
  throw new Error("takg serve printed no address");
}

function newPath(name: string): string {
  return join(mkdtempSync(join(scratch, "part-")), name);
}

export function fileWith(name: string, content: string | Uint8Array): string {
  const path = newPath(name);
  writeFileSync(path, content);
  return path;
}

export function train(...args: string[]): string {
  const model = newPath("mine.takg");
  takg("train", ...args, "-o", model);
  return model;
}

/** Exports a site for a model, by default the film model, and returns its folder. */
export function exportSite(model?: string, folder = newPath("site")): string {
  takg("export", "site", ...(model ? ["-m", model] : []), folder);
  return folder;
}
