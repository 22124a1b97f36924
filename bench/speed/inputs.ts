// The tables and texts that every contender gets.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { seeded } from "../../jsbridge/test/support/texts.ts";
import { data, type Labelled, readTable, reviews } from "../corpus.ts";
import { generate, type Query } from "../queries/generate.ts";
import { loadOxigraph, triplesOf } from "../queries/oxigraph.ts";
import { cached, TABLES } from "./cache.ts";
import type { Files } from "./task.ts";

/** The size of the made-up catalogue. */
export const ENTITIES = Number(process.env.ENTITIES || 100_000);
/** Its texts and its triples, for each entity. */
const [TEXTS, TRIPLES] = [process.env.TEXTS || "10", process.env.TRIPLES || "100"];
export const MADE_UP = `made-up-${ENTITIES}-${TEXTS}-${TRIPLES}`;

export const POSTS = data("newsgroups/posts.csv.gz");

export const groupsOf = (size: number, items: string[]) =>
  Array.from({ length: Math.ceil(items.length / size) }, (_, i) => items.slice(i * size, (i + 1) * size));

const table = (name: string, rows: () => Labelled[]) =>
  cached(join(TABLES, `${name}.csv`), (path) => writeFileSync(path, Papa.unparse(rows(), { columns: ["entity", "text"] })));

/** What to train on, and a table to test on. */
export interface Catalogue {
  files: Files;
  test: string;
}

function withReviews(set: "joshi" | "icecream", files: Files): Catalogue {
  const fold = (side: "training" | "test") => table(`${set}-${side}`, () => reviews(set)[side]);
  return { files: { ...files, texts: [fold("training")] }, test: fold("test") };
}

export const iceCream = () => withReviews("icecream", { entities: [data("icecream/products.csv")] });

export const films = () =>
  withReviews("joshi", {
    entities: [data("joshi/films.csv")],
    graphs: [data("film-facts/facts-2005-2009.csv")],
    background: [data("joshi/background.csv.gz")],
  });

export function madeUp(): Catalogue & { additions: Files } {
  const folder = cached(join(TABLES, MADE_UP), (path) => execFileSync("build/bench/catalogue", ["-texts", TEXTS, "-triples", TRIPLES, String(ENTITIES), path]));
  const file = (name: string) => [join(folder, `${name}.csv`)];
  return {
    files: { entities: file("entities"), graphs: file("graph"), texts: file("texts") },
    test: file("test")[0],
    additions: { entities: file("new-entities"), graphs: file("new-graph") },
  };
}

/** The peers score about 3 points more on a validation fold when the background comes in pieces. */
const WORDS_PER_PIECE = 400;

function inPieces({ entity, text }: Labelled): Labelled[] {
  return groupsOf(WORDS_PER_PIECE, text.split(/\s+/)).map((words) => ({ entity, text: words.join(" ") }));
}

/** The same information for a peer, which takes only labelled texts: an entity's name becomes one, and its facts another. */
export function documents({ entities = [], graphs = [], texts = [], background = [] }: Files): Labelled[] {
  const rows = entities.flatMap(readTable<Record<string, string>>);
  const facts = new Map(rows.map(({ id, ...cells }) => [id, Object.values(cells).filter((cell) => /\p{L}/u.test(cell))]));
  for (const { subject, object } of graphs.flatMap(readTable<Record<string, string>>)) facts.get(subject)?.push(object);
  const known = rows.flatMap(({ id, name }) => [name, facts.get(id)!.join(" ")].map((text) => ({ entity: id, text })));
  return [...texts.flatMap(readTable<Labelled>), ...background.flatMap(readTable<Labelled>).flatMap(inPieces), ...known];
}

export const textsOf = ({ test }: Catalogue) => readTable(test).slice(0, 1000).map(({ text }) => text);

/** Cuts the test snippets into texts of one length. */
export function ofLength(words: number, count: number): string[] {
  const all = readTable(films().test).flatMap(({ text }) => text.split(/\s+/));
  return groupsOf(words, all.slice(0, words * count)).map((group) => group.join(" "));
}

/** Accents a text's words, which still match, and mixes in other scripts. */
export function beyondASCII(text: string): string {
  const foreign = ["фильм", "千と千尋", "فيلم", "🎬", "“—”"];
  const accented = text.replaceAll("e", "é").replaceAll("o", "ö").replaceAll("'", "’");
  return accented.split(" ").map((word, i) => (i % 5 === 4 ? foreign[((i - 4) / 5) % foreign.length] : word)).join(" ");
}

/** Each is half of one post and half of another from its group. */
export const splicedPosts = (count: number) =>
  table(`spliced-${count}`, () => {
    const random = seeded(1);
    const posts = readTable(POSTS).map(({ entity, text }) => ({ entity, words: text.split(/\s+/) }));
    return Array.from({ length: count }, () => {
      const { entity, words } = posts[random(posts.length)];
      const group = posts.filter((post) => post.entity === entity);
      const others = group[random(group.length)].words;
      return { entity, text: [...words.slice(0, words.length / 2 + 1), ...others.slice(others.length / 2)].join(" ") };
    });
  });

/** Generated queries over DBpedia, less those with a limit, which the peer's form lacks. */
export function queries(...kinds: string[]): Query[] {
  const path = cached(join(TABLES, "queries.json"), (draft) => writeFileSync(draft, JSON.stringify(generate(triplesOf(loadOxigraph()), 500))));
  return (JSON.parse(readFileSync(path, "utf8")) as Query[]).filter(({ kind, limit }) => kinds.includes(kind) && !limit);
}
