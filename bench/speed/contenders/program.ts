// Programs that time themselves. For each line that one reads, it runs a lap and
// prints it as a line of JSON. The first line is the task.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { type Contender, type Lap, runnerFor, type Task } from "../task.ts";

export function enterProgram(task: Task, command: string, ...args: string[]) {
  return runnerFor(task, () => {
    const child = spawn(command, args, { stdio: ["pipe", "pipe", "inherit"] });
    const closed = once(child, "close");
    const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
    child.stdin.write(JSON.stringify(task));
    return {
      async lap() {
        child.stdin.write("\n");
        const line = await lines.next();
        if (line.done) throw new Error(`${command} ${args.join(" ")} failed to ${task.verb}`);
        return JSON.parse(line.value) as Lap;
      },
      stop() {
        child.stdin.end();
        return closed;
      },
    };
  });
}

export const go: Contender = { column: "Go", enter: (task) => enterProgram(task, "build/bench/library") };
