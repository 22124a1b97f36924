// The build puts these in place of the globals that Go's wasm_exec.js uses.
// Cloudflare forbids timers and random bytes while a Worker starts, holds its
// clock at zero then, and ties a timer to the request that set it.

let milliseconds = 0;

/** Go needs only a clock that is past zero and moves forwards. */
export const performance = { now: () => (milliseconds += 0.01) };

/** Go's only timers here are its collector's, which also works whenever a request runs. */
export const setTimeout = () => 0;
export const clearTimeout = () => {};

/** These bytes seed Go's hash tables, and protect no secret. */
export const crypto = {
  getRandomValues(bytes: Uint8Array) {
    for (let i = 0; i < bytes.length; i++) bytes[i] = Math.random() * 256;
  },
};
