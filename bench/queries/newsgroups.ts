// Cheng et al.'s comparison of features and learners, on the newsgroups with WordNet.
// Its argument is the takg command.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import Papa from "papaparse";
import { seeded } from "../../jsbridge/test/support/texts.ts";
import { data, readTable } from "../corpus.ts";

interface Scores {
  logLikelihood: number;
  auc: number;
}

const SAMPLE = "build/query/posts.csv";
const wordNet = (path: string) => ["--graph", data("graphs/wordnet-nouns.nt.gz"), "--feature", `select ?c where { ?e ${path} ?c }`];
const FEATURES = { words: [], "+ semantic features": wordNet("type|subClass"), "+ hypernyms": wordNet("(type|subClass) subClass*") };

const posts = readTable(data("newsgroups/posts.csv.gz"));

/** Writes every fifth post as the test, and some of the others for each label. */
function writeSample(perLabel: number, seed: number): void {
  const random = seeded(seed);
  const taken = new Map<string, number>();
  const shuffled = posts.map((post, i) => ({ ...post, side: i % 5 ? "train" : "test", key: random(2 ** 30) })).sort((a, b) => a.key - b.key);
  const kept = shuffled.filter(({ entity, side }) => side === "test" || taken.set(entity, (taken.get(entity) ?? 0) + 1).get(entity)! <= perLabel);
  writeFileSync(SAMPLE, Papa.unparse(kept));
}

function evaluate(flags: string[]) {
  const args = ["eval", "--texts", SAMPLE, "--split", "side", "--test", "test", "--learner", "probit", "--min-texts", "1", "--json", ...flags];
  const output = execFileSync(process.argv[2], args, { encoding: "utf8", stdio: "pipe" });
  return (JSON.parse(output) as { labels: { probit: Scores; naiveBayes: Scores } }).labels;
}

console.log("| Texts a label | Features | Probit: log-likelihood | AUC | Naive Bayes: log-likelihood | AUC |");
for (const [perLabel, seeds] of [[10, [1, 2, 3]], [100, [1, 2, 3]], [Infinity, [1]]] as const) {
  for (const [name, flags] of Object.entries(FEATURES)) {
    const draws = seeds.map((seed) => {
      writeSample(perLabel, seed);
      const { probit, naiveBayes } = evaluate(flags);
      return [probit.logLikelihood, probit.auc, naiveBayes.logLikelihood, naiveBayes.auc];
    });
    const means = draws[0].map((_, i) => (draws.reduce((sum, draw) => sum + draw[i], 0) / draws.length).toFixed(3));
    console.log(`| ${perLabel === Infinity ? "all" : perLabel} | ${name} | ${means.join(" | ")} |`);
  }
}
