import { collect, MAX_SIZE } from "./collect.ts";
import { TakgError } from "./errors.ts";
import { node } from "./node.ts";

type Zlib = typeof import("node:zlib");

const MAX_CHUNK = 2 ** 26;

/** Undoes a model file's gzip, unless a server's Content-Encoding already has. */
export async function inflate(file: Uint8Array): Promise<Uint8Array> {
  if (file.length < 2) throw truncated();
  if (file[0] !== 0x1f || file[1] !== 0x8b) return file;
  const zlib = node()?.zlib;
  return zlib ? inflateInNode(zlib, file) : inflateInBrowser(file);
}

const truncated = (cause?: unknown) => new TakgError("truncated", "the model file is cut short", { cause });
const corrupt = (cause?: unknown) => new TakgError("corrupt", "the model is damaged: it does not inflate", { cause });

/** Node's streams come back to this thread for each chunk. One big chunk leaves it free to start Go. */
function inflateInNode(zlib: Zlib, file: Uint8Array): Promise<Uint8Array> {
  const options = { chunkSize: Math.min(file.length * 8 + 1024, MAX_CHUNK), maxOutputLength: MAX_SIZE };
  return new Promise((resolve, reject) => {
    zlib.gunzip(file, options, (error: NodeJS.ErrnoException | null, inflated) => {
      if (error) reject(error.code === "Z_BUF_ERROR" ? truncated(error) : corrupt(error));
      else resolve(inflated);
    });
  });
}

function inflateInBrowser(file: Uint8Array): Promise<Uint8Array> {
  const { readable, writable } = new DecompressionStream("gzip");
  const writer = writable.getWriter();
  // Bad bytes fail the write. Missing ones come to light only at the close.
  const fault = writer.write(file as Uint8Array<ArrayBuffer>).then(() => writer.close().catch(truncated), corrupt);
  return collect(readable, async (cause) => (await fault) ?? corrupt(cause));
}
