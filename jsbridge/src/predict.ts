import * as check from "./check.ts";
import type { Instance } from "./instance.ts";
import type { Candidate, Evidence, Hop, Named, Prediction, PredictOptions } from "./types.ts";
import type { ReplyReader } from "./wire.ts";

const ALL_EVIDENCE = -1;

export function predict(instance: Instance, text: string, options: PredictOptions): Prediction {
  const { top, evidence, where } = check.object(options, "options");
  const filters = where == null ? [] : check.namedValues(where, "where");

  const request = instance.request();
  request.int(check.count(top ?? 5, "top"));
  request.int(evidence === "all" ? ALL_EVIDENCE : check.count(evidence ?? 10, "evidence", 'a whole number or "all"'));
  request.int(filters.length);
  for (const [name, values] of filters) {
    request.text(name);
    request.texts(values);
  }
  request.text(check.string(text, "text"));

  const reply = instance.call("predict");
  return {
    best: reply.bool() ? reply.text() : null,
    named: reply.list(readNamed, null),
    candidates: reply.list(readCandidate, text),
  };
}

function readNamed(reply: ReplyReader): Named {
  return { id: reply.text(), start: reply.int(), end: reply.int() };
}

function readCandidate(reply: ReplyReader, text: string): Candidate {
  return {
    id: reply.text(),
    name: reply.text(),
    probability: reply.float(),
    score: reply.float(),
    bias: reply.float(),
    rest: reply.float(),
    evidence: reply.list(readMention, text),
  };
}

export function readMention(reply: ReplyReader, text: string): Evidence {
  const start = reply.int();
  const end = reply.int();
  return {
    start,
    end,
    text: text.slice(start, end),
    left: reply.text(),
    right: reply.text(),
    path: reply.list(readHop, null),
    weight: reply.float(),
  };
}

function readHop(reply: ReplyReader): Hop {
  return { relation: reply.text(), to: reply.text() };
}
