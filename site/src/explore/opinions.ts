import type { Item } from "takg/worker";
import { messageOf } from "../dom.ts";

/** What the reader thought of an entity. */
export interface Opinion extends Item {
  liked: boolean;
}

/** A reader's opinions for one model. They stay in the browser's storage, or where it refuses them, in memory. */
export class Opinions {
  readonly #key: string;
  #unsaved: Opinion[] | undefined;

  /** `model` tells this model from the others that the origin's pages have opened. */
  constructor(model: string) {
    this.#key = `takg marks ${model}`;
  }

  /** Reads the storage each time, because another tab may have written to it. */
  get all(): Opinion[] {
    try {
      return this.#unsaved ?? (JSON.parse(localStorage.getItem(this.#key) ?? "[]") as unknown[]).filter(isOpinion);
    } catch {
      return [];
    }
  }

  /** Records an opinion, or withdraws it if it was already held. */
  toggle({ id, name }: Item, liked: boolean): void {
    const { all } = this;
    const others = all.filter((held) => held.id !== id);
    const withdrawn = all.some((held) => held.id === id && held.name === name && held.liked === liked);
    this.#save(withdrawn ? others : [...others, { id, name, liked }]);
  }

  clear(): void {
    this.#save([]);
  }

  #save(opinions: Opinion[]): void {
    try {
      if (opinions.length > 0) localStorage.setItem(this.#key, JSON.stringify(opinions));
      else localStorage.removeItem(this.#key);
      this.#unsaved = undefined;
    } catch (error) {
      console.warn(`Marks last only until the next reload: ${messageOf(error)}`);
      this.#unsaved = opinions;
    }
  }
}

function isOpinion(value: unknown): value is Opinion {
  const { id, name, liked } = Object(value) as Partial<Opinion>;
  return typeof id === "string" && typeof name === "string" && typeof liked === "boolean";
}
