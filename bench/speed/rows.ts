// The rows of the table: what is timed, on what, and through which interfaces.
import { join } from "node:path";
import { FILMS, takg, takgJSON, temporaryFolder } from "../../jsbridge/test/support/takg.ts";
import { data, type Labelled, readTable } from "../corpus.ts";
import { cached, MODELS } from "./cache.ts";
import { commandLine, flagsFor } from "./contenders/command.ts";
import { fastTextInChromium, fastTextInNode, nativeFastText } from "./contenders/fasttext.ts";
import { serve, workerd } from "./contenders/http.ts";
import { chromium, fuse, miniSearch, node, oxigraph, trainerInChromium, trainerInNode, webWorker } from "./contenders/javascript.ts";
import { page } from "./contenders/page.ts";
import { go } from "./contenders/program.ts";
import { scikitLearn } from "./contenders/scikit.ts";
import { beyondASCII, type Catalogue, ENTITIES, films, groupsOf, iceCream, MADE_UP, madeUp, ofLength, POSTS, queries, splicedPosts, textsOf } from "./inputs.ts";
import { namesOnly, sample, suite, typedNames, wholeReviews, withTypos } from "./suite.ts";
import type { Contender, Request, Row, Task } from "./task.ts";

const NATIVE = [go, commandLine];
const JAVASCRIPT = [node, chromium, webWorker];
const LOCAL = [...NATIVE, ...JAVASCRIPT];
const ALL = [...LOCAL, workerd, serve];
const BESIDE_FASTTEXT = [...ALL, nativeFastText, fastTextInNode, fastTextInChromium];

const SMALL = "1,718 films";
const SHIPPED = `${takgJSON<{ entities: number }>("inspect")[0].entities.toLocaleString("en")} films`;
const LARGE = `${ENTITIES.toLocaleString("en")} entities`;

// The rows that train leave their models here for the rest.
const SMALL_MODEL = join(MODELS, "films.takg");
const LARGE_MODEL = join(MODELS, `${MADE_UP}.takg`);
const UNUSED_MODEL = join(temporaryFolder(), "unused.takg");

const trained = (path: string, { files }: Pick<Catalogue, "files">) => cached(path, (draft) => takg("train", ...flagsFor(files), "-o", draft));
const small = () => trained(SMALL_MODEL, films());
const large = () => trained(LARGE_MODEL, madeUp());
const ofSuite = (name: string) => trained(join(MODELS, `${name}.takg`), suite(name));
const dbpedia = () => cached(join(MODELS, "dbpedia.takg"), (draft) => takg("query", "--graph", data("graphs/dbpedia-films.nt.gz"), "-o", draft));

const labelledSnippets = () => sample(readTable(films().test), 1000);
const snippets = () => labelledSnippets().map(({ text }) => text);
const testOf = (name: string, table: string, most: number) => sample(readTable(data(`suite/${name}/${table}.csv`)), most);
const filmIDs = () => readTable<{ id: string }>(data("joshi/films.csv")).filter((_, i) => i % 17 === 0 && i < 1700).map(({ id }) => id);
const madeUpIDs = () => readTable(madeUp().test).slice(0, 100).map(({ entity }) => entity);

const row = (feature: string, input: string, contenders: Contender[], task: () => Task): Row => ({ feature, input, contenders, task });
const train = ({ files, test }: Catalogue, output: string): Task => ({ verb: "train", files, test, output });
const ask = (verb: Task["verb"], model: string, requests: Request[]): Task => ({ verb, model, requests });
const load = (model: string, [text]: string[]) => ask("load", model, [{ text, evidence: 10 }]);
const predictWith = (evidence: number) => (model: string, texts: string[]) => ask("predict", model, texts.map((text) => ({ text, evidence })));
const estimate = (size: number, texts: string[]) => ask("estimate", FILMS, groupsOf(size, texts).map((group) => ({ texts: group })));
const query = (...kinds: string[]) => ask("query", dbpedia(), queries(...kinds).map(({ esparql, sparql }) => ({ text: esparql, sparql })));
const similar = (model: string, ids: string[]) => ask("similar", model, ids.map((id) => ({ id })));
const recommend = (model: string, ids: string[]) => ask("recommend", model, groupsOf(5, ids).map(([first, ...liked]) => ({ liked, disliked: [first] })));
const compare = (texts: string): Task => ({ verb: "compare", files: { texts: [texts] }, requests: [{ text: "my brakes squeal" }] });
const cluster = (texts: string, graphs?: string[]): Task => ({ verb: "cluster", files: { texts: [texts], graphs }, clusters: 5 });

const scored = (task: Task, rows: Labelled[]): Task => ({ ...task, answers: rows.map(({ entity }) => entity) });
const label = (model: string, rows: Labelled[], evidence = 0) => scored(predictWith(evidence)(model, rows.map(({ text }) => text)), rows);

/** Every contender knows the names and aliases of a table, and nothing else. */
function byName(verb: "predict" | "search", catalogue: string, table: string, rows: Labelled[]): Task {
  const { entities, names } = namesOnly(catalogue, table);
  const model = trained(join(MODELS, `${catalogue}-names.takg`), { files: { entities: [entities] } });
  return { ...label(model, rows), verb, names };
}

const nameRow = (input: string, catalogue: string, table: string) =>
  row("predict from names", input, [...LOCAL, miniSearch, fuse], () => byName("predict", catalogue, data(`suite/${catalogue}/entities.csv`), testOf(catalogue, table, 200)));

const searchRow = (input: string, catalogue: string, table: string) =>
  row("search", `${input}, with typos`, [go, ...JAVASCRIPT, miniSearch, fuse], () => byName("search", catalogue, data(table), typedNames(data(table), 200)));

function predictions(feature: string, evidence: number): Row[] {
  const predict = predictWith(evidence);
  return [
    row(feature, `${SMALL}, snippets`, BESIDE_FASTTEXT, () => label(small(), labelledSnippets(), evidence)),
    row(feature, `${SMALL}, with typos`, BESIDE_FASTTEXT, () => label(small(), withTypos(labelledSnippets()), evidence)),
    row(feature, `${SMALL}, whole reviews`, BESIDE_FASTTEXT, () => predict(small(), wholeReviews())),
    row(feature, `${SMALL}, snippets, two threads`, [commandLine, nativeFastText], () => ({ ...predict(small(), snippets()), threads: 2 })),
    row(feature, `${SMALL}, 10 words`, BESIDE_FASTTEXT, () => predict(small(), ofLength(10, 1000))),
    row(feature, `${SMALL}, 5,000 words`, BESIDE_FASTTEXT, () => predict(small(), ofLength(5000, 15))),
    row(feature, `${SMALL}, not ASCII`, BESIDE_FASTTEXT, () => predict(small(), snippets().map(beyondASCII))),
    row(feature, `${SHIPPED}, snippets`, ALL, () => predict(FILMS, snippets())),
    row(feature, `${SHIPPED}, whole reviews`, ALL, () => predict(FILMS, wholeReviews())),
    row(feature, LARGE, [...LOCAL, serve], () => predict(large(), textsOf(madeUp()))),
  ];
}

export const ROWS: Row[] = [
  row("train", "241 ice creams", [...NATIVE, trainerInNode, trainerInChromium, scikitLearn], () => train(iceCream(), UNUSED_MODEL)),
  row("train", "241 ice creams and a target", NATIVE, () => ({ ...train(iceCream(), UNUSED_MODEL), targets: ["rating"] })),
  row("train", "banking", [...NATIVE, trainerInNode, trainerInChromium, scikitLearn], () => train(suite("banking"), UNUSED_MODEL)),
  row("train", "CLINC", [...NATIVE, scikitLearn], () => train(suite("clinc"), UNUSED_MODEL)),
  row("train", SMALL, [...NATIVE, scikitLearn], () => train(films(), SMALL_MODEL)),
  row("train", LARGE, [commandLine], () => train(madeUp(), LARGE_MODEL)),

  row("add", `4,061 to ${SMALL}`, NATIVE, () => {
    const files = { entities: [data("film-facts/films-2010-2023.csv")], graphs: [data("film-facts/facts-2010-2023.csv")] };
    return { verb: "add", model: small(), files, output: UNUSED_MODEL };
  }),
  row("add", `1,000 to ${LARGE}`, [commandLine], () => ({ verb: "add", model: large(), files: madeUp().additions, output: UNUSED_MODEL })),

  row("load", SMALL, BESIDE_FASTTEXT, () => load(small(), snippets())),
  row("load", SHIPPED, ALL, () => load(FILMS, snippets())),
  row("load", LARGE, [...LOCAL, serve], () => load(large(), textsOf(madeUp()))),

  ...predictions("predict", 0),
  ...predictions("predict with evidence", 10),
  row("predict with evidence", `${SMALL}, snippets, to CSV`, [commandLine], () => ({ ...predictWith(10)(small(), snippets()), csv: true })),

  row("predict", "banking", LOCAL, () => label(ofSuite("banking"), testOf("banking", "test", 1000))),
  row("predict", "banking, with typos", LOCAL, () => label(ofSuite("banking"), testOf("banking", "test-typos", 1000))),
  row("predict", "CLINC", LOCAL, () => label(ofSuite("clinc"), testOf("clinc", "test", 1000))),
  row("predict", "Chinese diagnoses", LOCAL, () => label(ofSuite("diagnoses-zh"), testOf("diagnoses-zh", "test", 1000))),
  row("predict matches with evidence", "requests", LOCAL, () => predictWith(10)(ofSuite("requests"), textsOf(suite("requests")))),

  nameRow("Abt-Buy", "abt-buy", "test"),
  nameRow("Amazon-Google", "amazon-google", "test"),
  nameRow("diseases, with typos", "diseases", "test-typos"),
  searchRow("7,582 titles", "cinema", "cinema/films.csv"),
  searchRow("1,288 software products", "amazon-google", "suite/amazon-google/entities.csv"),
  searchRow("11,915 diseases", "diseases", "suite/diseases/entities.csv"),

  row("teach", "banking, 50 corrections", JAVASCRIPT, () => ask("teach", ofSuite("banking"), testOf("banking", "test", 50).map(({ entity, text }) => ({ text, id: entity })))),

  row("estimate", `${SHIPPED}, a snippet`, ALL, () => estimate(1, snippets().slice(0, 200))),
  row("estimate", `${SHIPPED}, 20 snippets`, ALL, () => estimate(20, snippets())),
  row("estimate", `${SHIPPED}, 5,000 words`, ALL, () => estimate(1, ofLength(5000, 5))),

  row("query", "DBpedia, from a node", [...LOCAL, oxigraph], () => query("path", "join", "count")),
  row("query", "DBpedia, the whole graph", [...LOCAL, oxigraph], () => query("open")),
  row("query", `${LARGE}, a join`, LOCAL, () => ask("query", large(), madeUpIDs().map((id) => ({ text: `select ?e { <${id}> ?r ?x . ?e ?r ?x }` })))),

  row("similar", SHIPPED, LOCAL, () => similar(FILMS, filmIDs())),
  row("similar", LARGE, LOCAL, () => similar(large(), madeUpIDs())),
  row("similar", "a text among 4,892 posts", [...NATIVE, scikitLearn], () => compare(POSTS)),
  row("similar", "a text among 2,000 spliced posts", [commandLine, scikitLearn], () => compare(splicedPosts(2_000))),
  row("similar", "a text among 20,000 spliced posts", [commandLine, scikitLearn], () => compare(splicedPosts(20_000))),

  row("cluster", "4,892 posts", [...NATIVE, scikitLearn], () => cluster(POSTS)),
  row("cluster", "4,892 posts and WordNet", NATIVE, () => cluster(POSTS, [data("graphs/wordnet-nouns.nt.gz")])),
  row("cluster", "2,000 spliced posts", [commandLine], () => cluster(splicedPosts(2_000))),
  row("cluster", "20,000 spliced posts", [commandLine, scikitLearn], () => cluster(splicedPosts(20_000))),

  row("recommend", `${SHIPPED}, five marks`, LOCAL, () => recommend(FILMS, filmIDs())),
  row("recommend", `${SHIPPED}, a click on the page`, [page], () => ask("recommend", FILMS, [])),
  row("recommend", `${LARGE}, five marks`, LOCAL, () => recommend(large(), madeUpIDs())),
];
