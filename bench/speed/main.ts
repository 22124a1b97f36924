// Prints the speed table of docs/benchmarks.md. $ROWS, a regular expression, chooses
// the cells whose "feature, input, interface" it matches.
import { writeFileSync } from "node:fs";
import { closeChromium } from "./contenders/javascript.ts";
import { race } from "./race.ts";
import { ROWS } from "./rows.ts";
import { HEADER, hardware, line } from "./table.ts";

const OUTPUT = "build/bench/speed.md";

const wanted = new RegExp(process.env.ROWS ?? "", "i");
const chosen = ROWS.map((row) => ({
  ...row,
  contenders: row.contenders.filter(({ column }) => wanted.test(`${row.feature}, ${row.input}, ${column}`)),
})).filter(({ contenders }) => contenders.length > 0);
if (chosen.length === 0) throw new Error(`ROWS=${wanted.source} matches no cell of the table`);

const lines = [hardware(), "", ...HEADER];
try {
  for (const [i, row] of chosen.entries()) {
    lines.push(line(row, await race(row.contenders, row.task())));
    console.error(`${i + 1}/${chosen.length} after ${process.uptime().toFixed(0)} s  ${lines.at(-1)}`);
    writeFileSync(OUTPUT, `${lines.join("\n")}\n`);
  }
} finally {
  await closeChromium();
}
console.log(`\n${lines.join("\n")}`);
console.error(`\nThe table is in ${OUTPUT}.`);
