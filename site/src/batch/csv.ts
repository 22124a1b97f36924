import Papa from "papaparse";
import { count } from "../format.ts";

const MAX_MEGABYTES = 50;
const MAX_CELLS = 10_000_000;
const TOO_LARGE = "split it, or use takg predict --input";
/** What a spreadsheet would run: a cell that starts like a formula, and is not just a number. */
const FORMULA = /^(?![+-]?\d+(\.\d+)?$)(\s*[=+\-@＝＋－＠]|[\t\r])/;

export type Cell = string | number;

export interface Table<C = string> {
  header: string[];
  rows: C[][];
  delimiter: string;
}

/** Reads a table with a header row. Every row comes back as wide as the header. */
export async function readTable(file: Blob): Promise<Table> {
  if (file.size > MAX_MEGABYTES * 1e6) throw new Error(`it is over ${MAX_MEGABYTES} MB; ${TOO_LARGE}`);
  const text = decode(await file.arrayBuffer());
  // Only the header is consulted, because texts are full of commas and semicolons.
  const delimiter = /[,;\t]/.exec(text.trimStart().split("\n", 1)[0].replace(/"[^"]*"/g, ""))?.[0] ?? ",";
  const { data, errors } = Papa.parse<string[]>(text.replaceAll("\r\n", "\n"), { delimiter, skipEmptyLines: true });
  if (errors.length > 0) throw new Error(`row ${(errors[0].row ?? 0) + 1} has a stray or unclosed quote; write a quote inside a cell as ""`);

  const [header, ...rows] = data;
  if (rows.length === 0) throw new Error("it needs a header row, and a row for each text");
  if (rows.length * header.length > MAX_CELLS) throw new Error(`it has over ${count(MAX_CELLS)} cells; ${TOO_LARGE}`);
  const wide = rows.findIndex((row) => row.length > header.length);
  if (wide >= 0) throw new Error(`row ${wide + 2} has more cells than the header; put quotes around a text that holds "${delimiter}"`);
  return { header, rows: rows.map((row) => header.map((_, i) => row[i] ?? "")), delimiter };
}

function decode(bytes: ArrayBuffer): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error("it is not UTF-8 text; save it as CSV UTF-8");
  }
}

/** The column named "text", or else the one that holds the most text. */
export function textColumn({ header, rows }: Table): number {
  const named = header.findIndex((name) => name.trim().toLowerCase() === "text");
  const sizes = header.map((_, i) => rows.reduce((sum, row) => sum + row[i].length, 0));
  return named >= 0 ? named : sizes.indexOf(sizes.reduce((a, b) => Math.max(a, b)));
}

/** Writes a table that is safe to open in a spreadsheet: a cell that it would run gets a leading apostrophe. */
export function writeTable({ header, rows, delimiter }: Table<Cell>): Blob {
  const text = Papa.unparse([header, ...rows], { delimiter, quotes: true, escapeFormulae: FORMULA });
  // Without the byte order mark, Excel misreads accents.
  return new Blob(["\uFEFF", text, "\r\n"], { type: "text/csv;charset=utf-8" });
}
