// The peer: npm's oxigraph, holding the DBpedia graph in $DATA. The Makefile installs it under build/.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { gunzipSync } from "node:zlib";
import { data } from "../corpus.ts";

export interface Term {
  termType: string;
  value: string;
}

export interface Store {
  load(text: string, options: { format: string; lenient: boolean }): void;
  query(sparql: string): Map<string, Term>[];
  query(sparql: string, options: { results_format: string }): string;
}

export interface Triple {
  subject: string;
  predicate: string;
  object: string;
  isLiteral: boolean;
}

export function loadOxigraph(): Store {
  const oxigraph = createRequire(resolve("build/oxigraph/index.js"))("oxigraph") as { Store: new () => Store };
  const file = readFileSync(data("graphs/dbpedia-films.nt.gz"));
  const store = new oxigraph.Store();
  store.load(gunzipSync(file).toString(), { format: "application/n-triples", lenient: true });
  return store;
}

/** Every triple, in a fixed order. */
export function triplesOf(store: Store): Triple[] {
  return store.query("select * { ?s ?p ?o } order by ?s ?p ?o").map((row) => {
    const [subject, predicate, object] = ["s", "p", "o"].map((name) => row.get(name)!);
    return { subject: subject.value, predicate: predicate.value, object: object.value, isLiteral: object.termType === "Literal" };
  });
}
