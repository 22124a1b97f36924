import type { GraphNode, Neighbourhood } from "takg/worker";
import { fill, h } from "../dom.ts";
import type { Mark } from "../editor/marks.ts";
import { count } from "../format.ts";
import { choosePrompt, type Panel, type PanelHost, type Selection } from "../panel.ts";
import { branch, byStep } from "../paths.ts";
import type { Wording } from "../wording.ts";

const NEIGHBOURS = 36;

/** The selected entity's part of the graph: a branch for each relation, and on it the nodes that it reaches. */
export class NeighboursPanel implements Panel {
  readonly tab = h("span", {}, "Graph");
  readonly body = h("div", { class: "neighbours" });

  readonly #host: PanelHost;

  constructor(host: PanelHost) {
    this.#host = host;
  }

  async show({ candidate }: Selection): Promise<Mark[]> {
    const { model, wording } = this.#host;
    const around = candidate && (await model.neighbourhood(candidate.id, { top: NEIGHBOURS }));
    if (!around) fill(this.body, choosePrompt(wording, "its part of the graph"));
    else if (around.edges.length === 0) fill(this.body, h("p", { class: "advice" }, "The graph ties nothing to ", h("bdi", {}, candidate.name), "."));
    else fill(this.body, tree(around, wording), legend(around));
    return [];
  }
}

function tree({ nodes, edges }: Neighbourhood, wording: Wording): HTMLElement {
  const arrivals = edges.map(({ from, to, relation, inferred }) =>
    from === 0 ? { relation, inferred, node: nodes[to] } : { relation: `^${relation}`, inferred, node: nodes[from] },
  );
  const branches = byStep(arrivals, (arrival) => arrival).map((group) =>
    branch(group[0], "fact", wording, h("ul", { class: "nodes" }, ...group.map(({ node }) => leaf(node)))),
  );
  return h(
    "div",
    { class: "diagram" },
    h("div", { class: "diagram-head" }, h("bdi", { class: "root" }, nodes[0].name)),
    h("ul", { class: "branches", "aria-label": "Neighbours" }, ...branches),
  );
}

function leaf({ name, discovered }: GraphNode): HTMLElement {
  return h("li", { class: discovered ? "node discovered" : "node" }, h("bdi", {}, name), discovered && h("span", { class: "unseen" }, " (discovered)"));
}

function legend({ nodes, edges, more }: Neighbourhood): HTMLElement {
  const key = (sample: string, meaning: string) => h("span", {}, h("i", { class: sample }), meaning);
  return h(
    "p",
    { class: "legend fact" },
    edges.some(({ inferred }) => inferred) && key("edge", "Inferred from texts, so it may be wrong"),
    nodes.some(({ discovered }) => discovered) && key("node discovered", "Discovered in texts"),
    more > 0 && h("span", {}, `${count(more)} more not drawn`),
  );
}
