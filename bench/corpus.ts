// The data sets in $DATA, as the JavaScript benchmarks use them.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import Papa from "papaparse";

export interface Labelled {
  entity: string;
  text: string;
}

export const data = (name: string) => join(process.env.DATA ?? "", name);

export function readTable<Row = Labelled>(path: string): Row[] {
  const file = readFileSync(path);
  const text = (path.endsWith(".gz") ? gunzipSync(file) : file).toString();
  return Papa.parse<Row>(text, { header: true, skipEmptyLines: true }).data;
}

/** Folds 1 to 9 of a data set's reviews, and fold 0. */
export function reviews(set: "joshi" | "icecream" = "joshi"): { training: Labelled[]; test: Labelled[] } {
  const all = readTable<Labelled & { fold: string }>(data(`${set}/reviews.csv.gz`));
  return { training: all.filter(({ fold }) => Number(fold) > 0), test: all.filter(({ fold }) => fold === "0") };
}
