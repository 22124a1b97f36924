import type { Candidate, Entity, Prediction, WorkerModel } from "takg/worker";
import { type Catalogue, firstField } from "../catalogue.ts";

const CANDIDATES = 5;
/** The rest of a score is shown as one sum, so a long text costs the page no more than a short one. */
const EVIDENCE = 60;
const NAMED = 12;
/** Below this probability the top candidate is noise, and not worth explaining unasked. */
const PLAUSIBLE = 0.05;

/** What the model made of a text. */
export interface Reading extends Prediction {
  text: string;
  /** The ids of the first few entities that the text names, apart from the best. */
  others: string[];
  /** The candidates and the others, by id. */
  entities: Map<string, Entity>;
}

export async function read(model: WorkerModel, catalogue: Catalogue, text: string): Promise<Reading> {
  const prediction = await model.predict(text, { top: CANDIDATES, evidence: EVIDENCE });
  const others = [...new Set(prediction.named.map(({ id }) => id))].filter((id) => id !== prediction.best).slice(0, NAMED);
  const ids = new Set([...prediction.candidates.map(({ id }) => id), ...others]);
  const found = await Promise.all([...ids].map((id) => catalogue.entity(id)));
  const entities = new Map(found.filter((entity) => entity !== null).map((entity) => [entity.id, entity]));
  return { ...prediction, text, others, entities };
}

/** The top candidate, if it is plausible. */
export function favourite({ candidates }: Reading): Candidate | undefined {
  return candidates.find(({ probability }) => probability >= PLAUSIBLE);
}

/** Tells entities of one name apart: by the first shown field, such as a year, and failing that by id. */
export function qualifier({ entities }: Reading, id: string, fields: string[]): string {
  const entity = entities.get(id)!;
  const field = firstField(entity, fields);
  const hasTwin = [...entities.values()].some((other) => other !== entity && other.name === entity.name && firstField(other, fields) === field);
  return hasTwin ? `${field} ${id}`.trim() : field;
}
