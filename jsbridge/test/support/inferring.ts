import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { takg, temporaryFolder } from "./takg.ts";

/** Trains a model that discovers Jo Smith in the texts about the kettle, and returns its path. */
export function trainInferring(...flags: string[]): string {
  const folder = temporaryFolder();
  const [entities, texts, model] = ["entities.csv", "texts.csv", "inferring.takg"].map((name) => join(folder, name));
  const rows = [1, 2, 3, 4, 5].flatMap((n) => [`k,We saw Acme and Jo Smith ${n} times`, `t,We saw Bolt with Al Jones on day ${n}`]);
  writeFileSync(entities, "id,name,madeBy\nk,Kettle,Acme\nt,Toaster,Bolt");
  writeFileSync(texts, ["entity,text", ...rows].join("\n"));
  takg("train", "--entities", entities, "--texts", texts, "--expand", "syn-rw", ...flags, "-o", model);
  return model;
}
