import type { Entity, Item, WorkerModel } from "takg/worker";
import { firstField } from "../answer/reading.ts";
import { h } from "../dom.ts";

/** Looks entities up, and asks the model only once for each. */
export class Catalogue {
  readonly #model: WorkerModel;
  readonly #entities = new Map<string, Promise<Entity | null>>();

  constructor(model: WorkerModel) {
    this.#model = model;
  }

  /** An entity's name, with its first shown field, such as a year. */
  async name({ id, name }: Item): Promise<HTMLElement> {
    const entity = await this.#entity(id);
    const detail = entity && firstField(entity, this.#model.description.fields);
    return h("span", { class: "candidate" }, h("bdi", {}, name), detail && " ", detail && h("span", { class: "qualifier" }, detail));
  }

  /** Another catalogue may give the same id to something else, so the name must match too. */
  async has({ id, name }: Item): Promise<boolean> {
    return (await this.#entity(id))?.name === name;
  }

  #entity(id: string): Promise<Entity | null> {
    if (!this.#entities.has(id)) this.#entities.set(id, this.#model.entity(id));
    return this.#entities.get(id)!;
  }
}
