import assert from "node:assert/strict";
import { Agent, type IncomingMessage, request } from "node:http";
import { json } from "node:stream/consumers";
import type { EstimateInput, Model } from "takg";
import { REVIEW } from "./takg.ts";
import { seeded } from "./texts.ts";

/** A request to the HTTP API, with the answer that it must get: a result, or an error's code. */
export interface Case {
  method: string;
  path: string;
  body?: string;
  status: number;
  result?: unknown;
  code?: string;
}

const post = (path: string, body: unknown) => ({ method: "POST", path, body: JSON.stringify(body) });

export const BAD_CASES: Case[] = [
  ...["", "{", "[]", '"text"', '{"text":"a"} {}'].map((body) => ({ method: "POST", path: "/predict", body, status: 400, code: "bad-json" })),
  ...[{}, { text: 5 }, { text: "a", top: -1 }, { text: "a", top: 1.5 }, { text: "a", evidence: "some" }, { text: "a", evidance: 0 }]
    .concat([{ text: "a", where: { noSuchName: "x" } }, { text: "a", where: { id: {} } }] as never[])
    .map((body) => ({ ...post("/predict", body), status: 400, code: "bad-query" })),
  ...[{ texts: "a" }, { entity: "no such id" }, { facts: { noSuchFact: 1 } }]
    .map((body) => ({ ...post("/estimate", body), status: 400, code: "bad-query" })),
  { method: "GET", path: "/predict", status: 405, code: "wrong-method" },
  { method: "OPTIONS", path: "/predict", status: 405, code: "wrong-method" },
  { ...post("/model", {}), status: 405, code: "wrong-method" },
  { method: "GET", path: "/elsewhere", status: 404, code: "not-found" },
];

export const OVERSIZED_CASES: Case[] = [
  { ...post("/predict", { text: "x".repeat(2 ** 20 + 1) }), status: 413, code: "too-long" },
  { ...post("/predict", { text: "x".repeat(2 ** 21) }), status: 413, code: "too-long" },
  { ...post("/predict", { text: "war ".repeat(9999), top: 20, evidence: "all" }), status: 413, code: "too-long" },
  { ...post("/predict", { text: "war ".repeat(9999), top: 5000, evidence: 1 }), status: 413, code: "too-long" },
  { ...post("/predict", { text: REVIEW.repeat(10), top: 5000, evidence: 20 }), status: 413, code: "too-long" },
];

/** Good requests, whose answers come from the browser module. */
export function goodCases(model: Model, texts: string[], facts?: EstimateInput["facts"]): Case[] {
  const variants = [{}, { top: 2, evidence: "all" }, { evidence: 0 }] as const;
  const predictions = texts.map((text, i) => {
    const options = variants[i % variants.length];
    return { ...post("/predict", { text, ...options }), status: 200, result: model.predict(text, options) };
  });
  const inputs = model.description.targets.length > 0 ? texts.slice(0, texts.length / 10 + 1).map((text) => ({ texts: [text], facts })) : [];
  const estimates = inputs.map((input) => ({ ...post("/estimate", input), status: 200, result: model.estimate(input) }));
  return [{ method: "GET", path: "/model", status: 200, result: model.description }, ...predictions, ...estimates];
}

/** `count` cases in a seeded order: a quarter bad, and one in 500 oversized. */
export function mixCases(good: Case[], count: number): Case[] {
  const random = seeded(2);
  return Array.from({ length: count }, (_, i) => {
    const cases = i % 500 === 250 ? OVERSIZED_CASES : random(4) === 0 ? BAD_CASES : good;
    return cases[random(cases.length)];
  });
}

/** Sends the cases, 16 at a time, and throws at the first wrong answer. */
export async function checkCases(url: string, cases: Case[]): Promise<void> {
  const agent = new Agent({ keepAlive: true });
  const queue = cases.values();
  const client = async () => {
    for (const next of queue) await checkCase(url, next, agent);
  };
  await Promise.all(Array.from({ length: 16 }, client)).finally(() => agent.destroy());
}

async function checkCase(url: string, { method, path, body, status, result, code }: Case, agent: Agent): Promise<void> {
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    request(url + path, { method, agent }, resolve).on("error", reject).end(body);
  });
  const answer = (await json(response)) as { code?: string; error?: string };
  const label = `${method} ${path} ${body?.slice(0, 80)}`;
  assert.deepEqual([response.statusCode, response.headers["content-type"], answer.code], [status, "application/json", code], label);
  if (code) assert.ok(answer.error, label);
  else if (result) assert.deepEqual(answer, result, label);
}
