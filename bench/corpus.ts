// The film corpus in $DATA, as the JavaScript benchmarks use it.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import Papa from "papaparse";

export interface Review {
  entity: string;
  text: string;
  fold: string;
}

function table<Row>(name: string): Row[] {
  const file = readFileSync(join(process.env.DATA ?? "", "joshi", name));
  const text = (name.endsWith(".gz") ? gunzipSync(file) : file).toString();
  return Papa.parse<Row>(text, { header: true, skipEmptyLines: true }).data;
}

export const films = () => table<{ id: string; name: string }>("films.csv");

/** Folds 1 to 9, and fold 0 with no text twice. */
export function reviews(): { training: Review[]; test: Review[] } {
  const all = table<Review>("reviews.csv.gz");
  const test = new Map(all.filter(({ fold }) => fold === "0").map((review) => [review.text, review]));
  return { training: all.filter(({ fold }) => Number(fold) > 0), test: [...test.values()] };
}
