// Checks that takg and oxigraph give the same answers to generated queries.
// Its arguments are the takg command, and a model of the whole DBpedia graph.
import { execFileSync } from "node:child_process";
import { isDeepStrictEqual } from "node:util";
import { report } from "../report.ts";
import { generate } from "./generate.ts";
import { loadOxigraph, triplesOf } from "./oxigraph.ts";

const [takg, model] = process.argv.slice(2);

/** Spells an answer in one way, whatever the order of its variables. */
const spell = (cells: [string, string][]) => JSON.stringify(cells.toSorted());

function askTakg(query: string): string[] {
  const output = execFileSync(takg, ["query", "-m", model, "--ids", "--json", query], { encoding: "utf8", maxBuffer: 1 << 30 });
  return output.split("\n").slice(0, -1).map((line) => {
    const cells = Object.entries(JSON.parse(line) as Record<string, string | number | null>);
    return spell(cells.filter(([, value]) => value !== null).map(([name, value]) => [name, String(value)]));
  });
}

const store = loadOxigraph();
const queries = generate(triplesOf(store), 500);
let [agreed, answered, answers] = [0, 0, 0];
for (const { esparql, sparql, limit } of queries) {
  const theirs = store.query(sparql).map((row) => spell([...row].map(([name, term]) => [name, term.value])));
  const ours = askTakg(esparql);
  const agrees = limit
    ? new Set(ours).size === Math.min(limit, theirs.length) && ours.every((row) => theirs.includes(row))
    : isDeepStrictEqual(ours.sort(), theirs.sort());
  if (agrees) agreed++;
  else console.error(`takg has ${ours.length} answers and oxigraph ${theirs.length}: ${esparql}`);
  if (ours.length > 0) answered++;
  answers += ours.length;
}
console.log("Generated queries over the DBpedia graph");
report("Same answers as oxigraph", `${agreed} of ${queries.length}`);
report("With an answer", `${answered}, with ${answers.toLocaleString("en")} in all`);
process.exitCode = agreed === queries.length ? 0 : 1;
