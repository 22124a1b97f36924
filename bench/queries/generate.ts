// Makes queries by walking a graph at random, so that nearly all of them have answers.
import { seeded } from "../../jsbridge/test/support/texts.ts";
import type { Triple } from "./oxigraph.ts";

export interface Query {
  kind: string;
  esparql: string;
  /** The same query in standard SPARQL, less any limit. */
  sparql: string;
  limit?: number;
}

/** A piece of a query in each of the two languages. */
type Piece = [esparql: string, sparql: string];

/** Fills a template that the two languages share. */
const both = (parts: TemplateStringsArray, ...pieces: Piece[]) =>
  [0, 1].map((side) => String.raw(parts, ...pieces.map((piece) => piece[side]))) as Piece;

const RDFS = "http://www.w3.org/2000/01/rdf-schema#";
const TYPE: Piece = ["type", "a"];
const SUBCLASS: Piece = ["subClass", `<${RDFS}subClassOf>`];
const THEN: Piece = [" ", "/"];
const SELECT: Piece = ["select", "select distinct"];
const COUNT: Piece = ["count(?x)", "(count(distinct ?x) as ?count)"];

const localName = (iri: string) => iri.replace(/.*[/#]/, "");
const keyOf = (name: string) => name.toLowerCase().replaceAll("_", " ");

function listIn<T>(lists: Map<string, T[]>, key: string): T[] {
  if (!lists.has(key)) lists.set(key, []);
  return lists.get(key)!;
}

interface Hop {
  step: Piece;
  to: string;
}

export function generate(triples: Triple[], count: number): Query[] {
  const random = seeded(7);
  const pick = <T>(list: T[]) => list[random(list.length)];
  const [hops, named] = [new Map<string, Hop[]>(), new Map<string, string[]>()];
  for (const { subject, predicate, object, isLiteral } of triples) {
    listIn(named, keyOf(isLiteral ? object : localName(object))).push(isLiteral ? subject : object);
    listIn(named, keyOf(localName(subject))).push(subject);
    if (isLiteral) continue;
    const step: Piece = [localName(predicate), `<${predicate}>`];
    listIn(hops, subject).push({ step, to: object });
    listIn(hops, object).push({ step: both`^${step}`, to: subject });
  }

  /** A node by its bare name where that is its alone, and otherwise by its IRI. */
  function node(iri: string): Piece {
    const name = localName(iri).toLowerCase();
    const isOwn = /^[a-z]+(_[a-z]+)+$/.test(name) && named.get(keyOf(name))!.every((other) => other === iri);
    return [isOwn ? name : `<${iri}>`, `<${iri}>`];
  }

  const subjects = triples.filter(({ isLiteral }) => !isLiteral).map(({ subject }) => subject);
  const isHub = (iri: string) => hops.get(iri)!.length > 300;

  /** A walk of three steps, which passes through no hub, and another step from its second node. */
  function walk() {
    for (;;) {
      const start = pick(subjects);
      const first = pick(hops.get(start)!);
      const [second, aside] = [pick(hops.get(first.to)!), pick(hops.get(first.to)!)];
      const third = pick(hops.get(second.to)!);
      if (isHub(first.to) || isHub(second.to)) continue;
      return { a: node(start), p: first.step, b: node(first.to), q: second.step, c: node(second.to), r: third.step, s: aside.step, d: node(aside.to) };
    }
  }

  const kinds: Record<string, ((w: ReturnType<typeof walk>) => Piece)[]> = {
    path: [
      ({ a, p, q }) => both`${SELECT} ?x { ${a} ${p}${THEN}${q} ?x }`,
      ({ a, p, q, r }) => both`${SELECT} ?x { ${a} ${p}${THEN}${q}${THEN}${r} ?x }`,
      ({ a }) => both`${SELECT} ?x { ${a} ${TYPE}?${THEN}${SUBCLASS}* ?x }`,
      ({ a, p, q, s }) => both`${SELECT} ?x { ${a} ${p}${THEN}(${q}|${s})? ?x }`,
      ({ c, p, q }) => both`${SELECT} ?x { ?x ${p}+${THEN}${q} ${c} }`,
    ],
    join: [
      ({ a, p, q }) => both`${SELECT} ?x ?y { ${a} ${p} ?x . ?x ${q} ?y }`,
      ({ a, p, q, r }) => both`${SELECT} ?x ?z { ${a} ${p} ?x . ?x ${q} ?y . ?y ${r} ?z }`,
      ({ c, d, q, s }) => both`${SELECT} ?x { ?x ${q} ${c} . ?x ${s} ${d} }`,
      ({ a, p }) => both`${SELECT} ?x ?name { ${a} ${p} ?x . ?x ${["label", `<${RDFS}label>`]} ?name }`,
    ],
    count: [
      ({ b, p }) => both`select ${COUNT} { ?x ${p} ${b} }`,
      ({ a, p, q }) => both`select ${COUNT} { ${a} ${p} ?y . ?y ${q} ?x }`,
      ({ a, p, q }) => both`select ?y ${COUNT} { ${a} ${p} ?y . ?y ${q} ?x } ${["", "group by ?y"]}`,
    ],
    union: [
      ({ b }) => both`${SELECT} ?r ?x { { ${b} ?r ?x } union { ?x ?r ${b} } }`,
      ({ a, p, q, s }) => both`${SELECT} ?x ?y ?z { ${a} ${p} ?x . { ?x ${q} ?y } union { ?x ${s} ?z } }`,
    ],
    open: [
      ({ p }) => both`select ${COUNT} { ?x ${p} ?y . ?y ${TYPE} ?z }`,
      ({ q }) => both`${SELECT} ?x ?y { ?x ${q} ?y }`,
      ({ a, p }) => both`${SELECT} ?x { ${a} (${p}|^(${p}))* ?x }`,
    ],
  };
  const turns = ["path", "join", "count", "path", "join", "count", "path", "join", "union", "open"];
  return Array.from({ length: count }, (_, i) => {
    const kind = turns[i % turns.length];
    const [esparql, sparql] = pick(kinds[kind])(walk());
    const limit = kind === "open" && random(2) ? 1 + random(20) : undefined;
    return { kind, esparql: limit ? `${esparql} limit ${limit}` : esparql, sparql, limit };
  });
}
