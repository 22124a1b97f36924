import { type Contender, isWarm, type Lap, type Runner, type Task } from "./task.ts";

const MOST_ROUNDS = 7;
/** No round starts that would take a row much past this. */
const MILLISECONDS_PER_ROW = 7_000;

/** Returns each contender's median lap. They take turns, so that all meet the same noise. */
export async function race(contenders: Contender[], task: Task): Promise<Lap[]> {
  const runners: Runner[] = [];
  try {
    for (const contender of contenders) runners.push(await contender.enter(task));
    const laps = runners.map((): Lap[] => []);
    // A warm task's first lap may build an index, and the median of three sets it aside.
    const fewestRounds = isWarm(task) ? 3 : 1;
    const start = performance.now();
    for (let round = 1; round <= MOST_ROUNDS; round++) {
      for (const [i, runner] of runners.entries()) laps[i].push(await runner.lap());
      const afterAnother = ((performance.now() - start) * (round + 1)) / round;
      if (round >= fewestRounds && afterAnother > MILLISECONDS_PER_ROW) break;
    }
    return laps.map((own) => own.toSorted((a, b) => a.seconds - b.seconds)[(own.length - 1) >> 1]);
  } finally {
    for (const runner of runners) await runner.stop?.();
  }
}
