import { node } from "./node.ts";

/**
 * One of the files that a load needs. A browser's HTTP cache can keep an error
 * page under the file's address long after the server has been put right, so a
 * file that fails is fetched once more, around the cache. Node has no such cache.
 */
export class Part<T> {
  content: Promise<T>;

  #refetch?: (cache: RequestCache) => Promise<T>;

  /** `fetched` is false for bytes or a response, which would only fail again. */
  constructor(get: (cache?: RequestCache) => Promise<T>, fetched: boolean) {
    this.content = get();
    if (fetched && !node()) this.#refetch = get;
  }

  /** Replaces the content with the server's, and says whether that was still left to try. */
  refetch(): boolean {
    if (!this.#refetch) return false;
    this.content = this.#refetch("reload");
    this.#refetch = undefined;
    return true;
  }
}
