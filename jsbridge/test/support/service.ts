import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { extname, join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { atExit, TAKG, TOOLS } from "./takg.ts";

/** Keeps the tools from calling home. */
export const QUIET = {
  ...process.env,
  NEXT_TELEMETRY_DISABLED: "1",
  WRANGLER_SEND_METRICS: "false",
  WRANGLER_SEND_ERROR_REPORTS: "false",
  WRANGLER_HIDE_BANNER: "true", // the banner asks the registry for a newer version
};

/** A server in a process of its own. */
export interface Service {
  url: string;
  pid: number;
  /** Everything that it has printed. */
  output(): string;
  stop(): Promise<void>;
}

/** Starts a server, and waits until it prints a port that `announcement` captures. */
export function startService(command: string, args: string[], cwd?: string, announcement = /http:\/\/127\.0\.0\.1:(\d+)/) {
  const child = spawn(command, args, { cwd, env: QUIET });
  const exited = once(child, "exit");
  atExit(() => child.kill());
  let output = "";
  const stop = async () => {
    child.kill();
    await exited;
  };
  return new Promise<Service>((resolve, reject) => {
    const read = (chunk: Buffer) => {
      output += stripVTControlCharacters(chunk.toString());
      const port = announcement.exec(output)?.[1];
      if (port) resolve({ url: `http://127.0.0.1:${port}`, pid: child.pid!, output: () => output, stop });
    };
    child.stdout.on("data", read);
    child.stderr.on("data", read);
    exited.then(() => reject(new Error(`${command} stopped:\n${output}`)), reject);
  });
}

export function startServe(...flags: string[]): Promise<Service> {
  return startService(TAKG, ["serve", "--addr", "127.0.0.1:0", ...flags]);
}

const MODULE_KINDS: Record<string, string> = { ".js": "esModule", ".wasm": "wasm", ".bin": "data" };

/** Runs the Worker in a folder in workerd, with the settings in its wrangler.json. */
export function startWorkerd(folder: string, main = "worker.js"): Promise<Service> {
  const settings = JSON.parse(readFileSync(join(folder, "wrangler.json"), "utf8")) as {
    compatibility_date: string;
    vars: Record<string, string>;
  };
  const bindings = Object.entries(settings.vars).map(([name, text]) => `(name = "${name}", text = "${text}")`);
  const modules = [...new Set([main, ...readdirSync(folder)])]
    .filter((name) => extname(name) in MODULE_KINDS)
    .map((name) => `(name = "${name}", ${MODULE_KINDS[extname(name)]} = embed "${name}")`);
  writeFileSync(
    join(folder, "workerd.capnp"),
    `using Workerd = import "/workerd/workerd.capnp";
    const config :Workerd.Config = (
      sockets = [(name = "http", address = "127.0.0.1:0", http = (), service = "main")],
      services = [(name = "main", worker = (
        compatibilityDate = "${settings.compatibility_date}",
        bindings = [${bindings.join(", ")}],
        modules = [${modules.join(", ")}]))]);`,
  );
  const workerd = createRequire(join(TOOLS, "package.json"))("workerd") as { default: string };
  return startService(workerd.default, ["serve", "workerd.capnp", "--control-fd=1"], folder, /"port":(\d+)/);
}
