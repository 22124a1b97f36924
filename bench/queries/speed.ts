// Times takg and oxigraph from Node, on the same generated queries, with rows as objects.
// Its argument is a model of the whole DBpedia graph.
import { load } from "takg";
import { median, microsecondsEach, report } from "../measure.ts";
import { generate } from "./generate.ts";
import { loadOxigraph, triplesOf } from "./oxigraph.ts";

const KINDS = ["path", "join", "count"];
const PASSES = 5;

const store = loadOxigraph();
const model = await load(process.argv[2]);
const queries = generate(triplesOf(store), 500).filter(({ kind }) => KINDS.includes(kind));

/** In microseconds, by pass and by query. The engines take turns, so that a busy moment slows both. */
const passes = Array.from({ length: PASSES }, () =>
  queries.map(({ esparql, sparql }) => ({
    takg: microsecondsEach([esparql], (query) => model.query(query, { ids: true })),
    oxigraph: microsecondsEach([sparql], (query) => store.query(query)),
  })),
);

type Times = (typeof passes)[0];

const geometricMean = (values: number[]) => Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);

function compare(label: string, times: Times): void {
  const [ours, theirs] = [geometricMean(times.map(({ takg }) => takg)), geometricMean(times.map(({ oxigraph }) => oxigraph))];
  report(label, `takg ${ours.toFixed(0)} µs, oxigraph ${theirs.toFixed(0)} µs: ${(theirs / ours).toFixed(1)}×`);
}

const typical: Times = queries.map((_, i) => ({
  takg: median(passes.map((pass) => pass[i].takg)),
  oxigraph: median(passes.map((pass) => pass[i].oxigraph)),
}));
console.log(`A query from Node (geometric mean over ${queries.length} queries of the median of ${PASSES} passes)`);
for (const kind of KINDS) compare(`Of kind ${kind}`, typical.filter((_, i) => queries[i].kind === kind));
compare("All", typical);
compare("All, first pass only, with nothing cached", passes[0]);
