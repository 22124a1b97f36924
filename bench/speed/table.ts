// The results as Markdown.
import { execFileSync } from "node:child_process";
import { availableParallelism, cpus, totalmem, type } from "node:os";
import { megabytes } from "../report.ts";
import { INTERFACES, type Lap, type Row } from "./task.ts";

const COLUMNS = ["Feature", "Input", ...INTERFACES, "Peer"];

const join = (cells: string[]) => `| ${cells.join(" | ")} |`.replaceAll("  ", " ");

export const HEADER = [join(COLUMNS), join(COLUMNS.map(() => "---"))];

export function hardware(): string {
  const go = execFileSync("go", ["env", "GOVERSION"], { encoding: "utf8" }).trim().replace("go", "Go ");
  const machine = `${availableParallelism()} cores of ${cpus()[0].model.trim()} with ${(totalmem() / 2 ** 30).toFixed(0)} GiB`;
  return `Measured on ${machine}, under ${type()}, ${go} and Node ${process.versions.node}.`;
}

const rounded = (value: number) => value.toFixed(value < 9.95 ? 1 : 0);

const ratio = (value: number) => (value < 0.995 ? value.toFixed(2) : rounded(value));

function duration(seconds: number): string {
  if (seconds >= 0.9995) return `${rounded(seconds)} s`;
  return seconds >= 0.0009995 ? `${rounded(seconds * 1e3)} ms` : `${rounded(seconds * 1e6)} µs`;
}

const cell = ({ seconds, peakBytes, note }: Lap) => [duration(seconds), peakBytes && megabytes(peakBytes), note].filter(Boolean).join(", ");

/** `laps` has one for each of the row's contenders. */
export function line({ feature, input, contenders }: Row, laps: Lap[]): string {
  const ours = (column: string) => laps.find((_, i) => contenders[i].column === column && !contenders[i].peer);
  const peers = contenders.flatMap(({ peer, column }, i) => (peer ? `${peer}: ${cell(laps[i])} (${ratio(laps[i].seconds / ours(column)!.seconds)}×)` : []));
  return join([feature, input, ...INTERFACES.map(ours).map((lap) => (lap ? cell(lap) : "")), peers.join("<br>")]);
}
