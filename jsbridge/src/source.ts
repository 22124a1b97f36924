import { collect } from "./collect.ts";
import { reason, TakgError } from "./errors.ts";
import { node } from "./node.ts";
import type { LoadOptions, Source } from "./types.ts";

export type ReadOptions = Pick<LoadOptions, "signal" | "onProgress"> & Pick<RequestInit, "cache">;

/** A source's address, when it has one. */
export function addressOf(source: Source): string | undefined {
  if (typeof source === "string") return source;
  return "href" in Object(source) ? (source as URL).href : undefined;
}

/** Gets a source's bytes. `what` names it in errors, when it has no address. */
export async function readSource(source: Source, what: string, options: ReadOptions): Promise<Uint8Array> {
  const address = addressOf(source);
  const content = address === undefined ? source : await open(address, options);
  const name = address ?? what;
  // Bytes and responses are known by their shape, because they may come from another realm.
  const isResponse = "ok" in Object(content);
  const bytes = isResponse ? await download(content as Response, name, options) : await bytesOf(content, what);
  if (/^\s*</.test(new TextDecoder().decode(bytes.subarray(0, 512)))) {
    throw new TakgError("html-page", `${name} is a web page; the server may be answering a wrong address with its index page`);
  }
  options.onProgress?.({ loaded: bytes.length, total: bytes.length });
  return bytes;
}

async function open(address: string, { signal, cache }: ReadOptions): Promise<Response | Uint8Array> {
  const fs = /^(https?|data|blob):/i.test(address) ? undefined : node()?.fs;
  try {
    if (fs) return await fs.promises.readFile(address.startsWith("file:") ? new URL(address) : address, { signal });
    return await fetch(address, { signal, cache });
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code === "ENOENT") throw new TakgError("not-found", `${address}: no such file`, { cause });
    throw new TakgError("fetch-failed", `${address} could not be read: ${reason(cause)}`, { cause });
  }
}

async function download(response: Response, name: string, { signal, onProgress }: ReadOptions): Promise<Uint8Array> {
  if (!response.ok) {
    void response.body?.cancel().catch(() => {});
    throw new TakgError(response.status === 404 ? "not-found" : "fetch-failed", `${response.url || name}: HTTP ${response.status}`);
  }
  if (response.bodyUsed) throw new TakgError("fetch-failed", `${name}: the response has already been read`);
  if (!response.body) return new Uint8Array();
  // The length of an encoded body says nothing of the bytes that arrive.
  const length = response.headers.has("content-encoding") ? 0 : Number(response.headers.get("content-length"));
  return collect(
    response.body.pipeThrough(new TransformStream(), { signal }),
    (cause) => new TakgError("truncated", `${name}: the download broke off (${reason(cause)})`, { cause }),
    (loaded) => {
      if (loaded !== length) onProgress?.({ loaded, total: loaded < length ? length : null });
    },
  );
}

async function bytesOf(content: unknown, what: string): Promise<Uint8Array> {
  if (ArrayBuffer.isView(content)) return new Uint8Array(content.buffer, content.byteOffset, content.byteLength);
  if ("byteLength" in Object(content)) return new Uint8Array(content as ArrayBuffer);
  if ("arrayBuffer" in Object(content)) return new Uint8Array(await (content as Blob).arrayBuffer());
  throw new TakgError("bad-query", `${what} must be a URL, a path, bytes or a Response`);
}
