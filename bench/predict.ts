// Times a prediction from JavaScript, beside fastText's wasm build, on the same 1,718 films.
import { load } from "takg";
import films from "takg/films";
import { reviews } from "./corpus.ts";
import { LABEL, loadFastText, normalise, trainFastText } from "./fasttext.ts";
import { median, microsecondsEach, report } from "./measure.ts";

const ROUNDS = 11;

trainFastText();
const [fastText, takg, shipped] = [await loadFastText(), await load(process.argv[2]), await load(films)];
const { training, test } = reviews();
const texts = test.map(({ text }) => text);
const normalised = texts.map(normalise);
const long = Array.from({ length: 100 }, (_, i) => texts.slice(i * 30).join(" ").split(" ", 800).join(" "));
const byFilm = new Map<string, string[]>();
for (const { entity, text } of training) byFilm.set(entity, [...(byFilm.get(entity) ?? []), text]);
const twenties = [...byFilm.values()].filter((group) => group.length >= 20).slice(0, 200).map((group) => ({ texts: group.slice(0, 20) }));

// fastText's result stays in wasm memory unread, while takg's is built in full.
const contenders: Record<string, () => number> = {
  "fastText, top 5": () => microsecondsEach(normalised, (text) => fastText.predict(text, 5, 0).delete()),
  "takg, top 5, no evidence": () => microsecondsEach(texts, (text) => takg.predict(text, { top: 5, evidence: 0 })),
  "takg, top 5, ten pieces of evidence each": () => microsecondsEach(texts, (text) => takg.predict(text)),
};
const others: Record<string, () => number> = {
  "no evidence": () => microsecondsEach(texts, (text) => shipped.predict(text, { evidence: 0 })),
  "ten pieces of evidence each": () => microsecondsEach(texts, (text) => shipped.predict(text)),
  "800 words, ten pieces of evidence each": () => microsecondsEach(long, (text) => shipped.predict(text)),
};
if (shipped.description.targets.length > 0) {
  others["identifying and estimating from 20 snippets"] = () => microsecondsEach(twenties, (input) => shipped.estimate(input));
}

/** Takes turns, so that all meet the same noise. The first round only warms up. */
function race(runners: Record<string, () => number>): [string, number][] {
  const rounds = Array.from({ length: 1 + ROUNDS }, () => Object.values(runners).map((run) => run())).slice(1);
  return Object.keys(runners).map((name, i) => [name, median(rounds.map((round) => round[i]))]);
}

function fastTextAnswer(text: string): string {
  const result = fastText.predict(normalise(text), 1, 0);
  const label = result.get(0)?.[1];
  result.delete();
  return label?.slice(LABEL.length);
}

const accuracy = (answer: (text: string) => string) => (test.filter(({ entity, text }) => answer(text) === entity).length / test.length).toFixed(3);

console.log(`Predicting ${texts.length} distinct texts of fold 0 among ${takg.description.entities} films (median of ${ROUNDS} rounds)`);
const times = race(contenders);
for (const [name, time] of times) report(name, `${time.toFixed(1)} µs  ${(times[0][1] / time).toFixed(2)}×`);
report("top-1 of fastText", accuracy(fastTextAnswer));
report("top-1 of takg", accuracy((text) => takg.predict(text).candidates[0].id));

console.log(`The shipped model, of ${shipped.description.entities} films`);
for (const [name, time] of race(others)) report(name, `${time.toFixed(1)} µs`);
