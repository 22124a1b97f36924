// What the graph says of an entity, or of a person's marks, with no text.
import * as check from "./check.ts";
import type { Centre, Item, Match, Neighbourhood, NeighbourhoodOptions, Recommendations, RecommendInput, SearchOptions } from "./graph-types.ts";
import type { Instance } from "./instance.ts";
import { requestWith } from "./predict.ts";
import type { ListOptions } from "./types.ts";

export function search(instance: Instance, name: string, options: SearchOptions): Item[] {
  const { top } = check.options(options, "options", ["top"]);
  const request = instance.request();
  request.text(check.string(name, "the name"));
  request.int(check.count(top ?? 8, "top"));
  return instance.call("search").list((reply) => ({ ...reply.entity() }), null);
}

export function similar(instance: Instance, id: string, options: ListOptions): Match[] {
  requestWith(instance, check.options(options, "options", ["top", "evidence", "where"])).text(check.string(id, "id"));
  return instance.call("similar").value() as Match[];
}

export function recommend(instance: Instance, input: RecommendInput): Recommendations {
  const { liked, disliked, top, reasons } = check.options(input, "the input", ["liked", "disliked", "top", "reasons"]);
  const marks = [check.strings(liked ?? [], "liked"), check.strings(disliked ?? [], "disliked")];
  const request = instance.request();
  for (const ids of marks) request.texts(ids);
  request.int(check.count(top ?? 10, "top"));
  request.int(check.countOrAll(reasons ?? 3, "reasons"));
  return instance.call("recommend").value() as Recommendations;
}

export function neighbourhood(instance: Instance, centre: Centre, options: NeighbourhoodOptions): Neighbourhood | null {
  const { top } = check.options(options, "options", ["top"]);
  const request = instance.request();
  const byName = typeof centre === "object" && centre !== null;
  request.int(byName ? 1 : 0);
  request.text(byName ? check.string(check.options(centre, "the node", ["name"]).name, "name") : check.string(centre, "id"));
  request.int(check.count(top ?? 30, "top"));
  return instance.call("neighbourhood").value() as Neighbourhood | null;
}
