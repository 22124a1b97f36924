import { TakgError, type WorkerModel } from "takg/worker";
import type { Cell, Table } from "./csv.ts";

/** Rows sent to the worker at once: enough to keep it busy, few enough to stop promptly. */
const ROWS_AT_ONCE = 64;
const EVIDENCE = 3;

export interface Results extends Table<Cell> {
  identified: number;
  failed: number;
}

interface Outcome {
  cells: Cell[];
  best?: string | null;
  error?: string;
}

/** Adds the model's answers to each row of a table. It rejects once `signal` is aborted. */
export async function answerTable(
  model: WorkerModel,
  table: Table,
  column: number,
  signal: AbortSignal,
  onProgress: (rows: number) => void,
): Promise<Results> {
  const outcomes: Outcome[] = [];
  while (outcomes.length < table.rows.length) {
    const rows = table.rows.slice(outcomes.length, outcomes.length + ROWS_AT_ONCE);
    outcomes.push(...(await Promise.all(rows.map((row) => answer(model, row[column]).catch(asOutcome)))));
    signal.throwIfAborted();
    onProgress(outcomes.length);
  }

  const estimates = model.description.targets.flatMap(({ name }) => [`${name}_estimate`, `${name}_low`, `${name}_high`]);
  const added = ["best", "top_id", "top_name", "top_probability", "top_evidence", ...estimates];
  return {
    delimiter: table.delimiter,
    header: [...table.header, ...added, "error"],
    rows: outcomes.map(({ cells, error }, i) => [...table.rows[i], ...added.map((_, j) => cells[j] ?? ""), error ?? ""]),
    identified: outcomes.filter(({ best }) => best).length,
    failed: outcomes.filter(({ error }) => error).length,
  };
}

async function answer(model: WorkerModel, text: string): Promise<Outcome> {
  if (text.trim() === "") return { cells: [] };
  const { best, candidates } = await model.predict(text, { top: 1, evidence: EVIDENCE });
  const [top] = candidates;
  const evidence = new Set(top.evidence.filter(({ weight }) => weight > 0).map((term) => term.text));
  const cells = [best ?? "", top.id, top.name, Number(top.probability.toFixed(4)), [...evidence].join(" | ")];
  if (model.description.targets.length > 0) {
    const { estimates } = await model.estimate({ texts: [text], entity: best ?? "-" });
    cells.push(...estimates.flatMap(({ value, low, high }) => [value, low, high].map((x) => Number(x.toPrecision(6)))));
  }
  return { cells, best };
}

/** A text past the limit spoils only its own row. Any other failure would spoil them all. */
function asOutcome(error: unknown): Outcome {
  if (error instanceof TakgError && error.code === "too-long") return { cells: [], error: error.message };
  throw error;
}
