// The command line. A lap is a whole process: it starts, loads, works and prints.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import Papa from "papaparse";
import { TAKG, takgJSON, temporaryFolder } from "../../../jsbridge/test/support/takg.ts";
import { peakBytes } from "../../usage.ts";
import { type Contender, type Files, type Request, type Runner, type Task, timeOnce } from "../task.ts";

/** Runs a program to its end, with its output thrown away. */
export async function execute(command: string, args: string[], env?: NodeJS.ProcessEnv) {
  const start = performance.now();
  const child = spawn(command, args, { stdio: ["ignore", "ignore", "pipe"], env: { ...process.env, ...env } });
  let peak = 0;
  const watch = setInterval(() => (peak = Math.max(peak, peakBytes(child.pid!))), 100);
  const [complaints] = await Promise.all([text(child.stderr), once(child, "close")]).finally(() => clearInterval(watch));
  if (child.exitCode !== 0) throw new Error(`${command} ${args.join(" ").slice(0, 200)} failed:\n${complaints}`);
  return { seconds: (performance.now() - start) / 1000, complaints, peak };
}

/** Repeats the texts until their table takes most of a second, so that loading is a small part of it. */
export function batchOf(requests: Request[]): string[] {
  const texts = requests.map(({ text }) => text!);
  const work = texts.reduce((sum, text) => sum + text.length + 200, 0);
  return Array.from({ length: Math.ceil(7e6 / work) }, () => texts).flat();
}

const repeated = (flag: string, values: string[] = []) => values.flatMap((value) => [flag, value]);

export function flagsFor({ entities, graphs, texts, background }: Files = {}): string[] {
  return [...repeated("--entities", entities), ...repeated("--graph", graphs), ...repeated("--texts", texts), ...repeated("--background", background)];
}

function argumentsOf({ verb, model, output, targets, clusters }: Task, { text, texts, id, liked, disliked }: Request = {}): string[] {
  const ask = (command: string, ...rest: string[]) => [command, "--json", "-m", model!, ...rest];
  switch (verb) {
    case "train":
      return ["train", ...repeated("--target", targets), "-o", output!];
    case "add":
      return ["add", "-m", model!, "-o", output!];
    case "cluster":
      return ["cluster", "--json", "-k", String(clusters)];
    case "compare":
      return ["similar", "--json", "--plain", text!];
    case "estimate":
      return ask(verb, "--", ...texts!);
    case "query":
      return ask(verb, "--ids", text!);
    case "similar":
      return ask(verb, "--top", "5", "--evidence", "10", id!);
    case "recommend":
      return ask(verb, ...repeated("--like", liked), ...repeated("--dislike", disliked));
    default:
      return ask("predict", "--", text!);
  }
}

function noteOn({ test, output }: Task, complaints: string): string | undefined {
  if (test) return `top-1 ${takgJSON<{ top1: number }>("eval", "-m", output!, "--texts", test)[0].top1.toFixed(3)}`;
  return /^NMI .*: (.*)$/m.exec(complaints)?.[1].replace(/^/, "NMI ");
}

/** Each lap takes the next request. */
function oneAtATime(task: Task): Runner {
  let turn = 0;
  return {
    async lap() {
      const args = [...argumentsOf(task, task.requests?.[turn++ % task.requests.length]), ...flagsFor(task.files)];
      const { seconds, complaints, peak } = await execute(TAKG, args);
      return task.files ? { seconds, peakBytes: peak, note: noteOn(task, complaints) } : { seconds };
    },
  };
}

function asTable({ model, requests, threads = 1, csv }: Task): Runner {
  const [texts, table] = [batchOf(requests!), join(temporaryFolder(), "texts.csv")];
  writeFileSync(table, Papa.unparse(texts.map((text) => ({ text }))));
  const args = ["predict", "-m", model!, "--input", table, "--evidence", String(requests![0].evidence), csv ? "--csv" : "--json"];
  return { lap: () => timeOnce(() => execute(TAKG, args, { GOMAXPROCS: String(threads) }), texts.length) };
}

export const commandLine: Contender = { column: "Command line", enter: (task) => (task.verb === "predict" ? asTable(task) : oneAtATime(task)) };
