// Times an estimate from JavaScript, with all its evidence, for each film that has 20 snippets.
import { load } from "takg";
import { reviews } from "./corpus.ts";
import { median, microsecondsEach, report } from "./measure.ts";

const ROUNDS = 7;
const SNIPPETS = 20;

const model = await load(process.argv[2]);
const byFilm = new Map<string, string[]>();
for (const { entity, text } of reviews().training) byFilm.set(entity, [...(byFilm.get(entity) ?? []), text]);
const requests = [...byFilm].filter(([, texts]) => texts.length >= SNIPPETS).map(([entity, texts]) => ({ entity, texts: texts.slice(0, SNIPPETS) }));

const runners: Record<string, (request: (typeof requests)[number]) => unknown> = {
  "for a given film": (request) => model.estimate(request),
  "identifying the film first": ({ texts }) => model.estimate({ texts }),
};

console.log(`Estimating ${model.description.targets.length} targets from ${SNIPPETS} snippets of each of ${requests.length} films (median of ${ROUNDS} rounds)`);
for (const [name, run] of Object.entries(runners)) {
  const rounds = Array.from({ length: 1 + ROUNDS }, () => microsecondsEach(requests, run)).slice(1); // the first only warms up
  report(name, `${(median(rounds) / 1000).toFixed(2)} ms`);
}
