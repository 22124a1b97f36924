import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";

const TYPES: Record<string, string> = { ".html": "text/html; charset=utf-8", ".js": "text/javascript", ".css": "text/css" };

export interface Server {
  url: string;
  close(): void;
}

/** Serves a folder on loopback, as a plain host that knows no wasm MIME type. `routes` come first. */
export async function serveFiles(folder: string, routes: Record<string, RequestListener> = {}): Promise<Server> {
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url ?? "/", "http://localhost");
    if (pathname in routes) return routes[pathname](request, response);
    const path = join(folder, pathname.replace(/\/$/, "/index.html"));
    readFile(path).then(
      (bytes) => response.setHeader("Content-Type", TYPES[extname(path)] ?? "text/plain").end(bytes),
      () => response.writeHead(404).end("not found"),
    );
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => server.close().closeAllConnections(),
  };
}
