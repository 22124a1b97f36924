// What another process has used, as Linux reports it.
import { readFileSync } from "node:fs";

const MILLISECONDS_PER_TICK = 10;

export function cpuMilliseconds(pid: number): number {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, "utf8").split(" ").slice(13, 15);
  return (Number(user) + Number(system)) * MILLISECONDS_PER_TICK;
}

/** It is 0 once the process has ended, and on other systems. */
export function peakBytes(pid: number): number {
  try {
    return 1024 * Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1] ?? 0);
  } catch {
    return 0;
  }
}
