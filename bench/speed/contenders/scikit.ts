import { writeFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { temporaryFolder } from "../../../jsbridge/test/support/takg.ts";
import { documents } from "../inputs.ts";
import type { Contender, Files } from "../task.ts";
import { enterProgram } from "./program.ts";

function asOneTable(files: Files): Files {
  const path = join(temporaryFolder(), "documents.csv");
  writeFileSync(path, Papa.unparse(documents(files)));
  return { texts: [path] };
}

export const scikitLearn: Contender = {
  column: "Command line",
  peer: "scikit-learn",
  enter(task) {
    const files = task.verb === "train" ? asOneTable(task.files!) : task.files;
    return enterProgram({ ...task, files }, process.env.SKLEARN_PYTHON ?? "python3", "bench/speed/scikit.py");
  },
};
