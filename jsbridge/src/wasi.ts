const BAD_DESCRIPTOR = 8;
const UNSUPPORTED = 52;
const CRASH_REPORT_LENGTH = 200;

/** The little of WASI that Go's runtime needs to start. The module gets no files and no network. */
export function wasi(module: WebAssembly.Module, memory: () => ArrayBuffer): WebAssembly.Imports {
  const view = () => new DataView(memory());
  let printed = "";

  const none = (count: number, size: number) => {
    view().setUint32(count, 0, true);
    view().setUint32(size, 0, true);
    return 0;
  };
  const calls: Record<string, (...args: never[]) => number> = {
    args_sizes_get: none,
    environ_sizes_get: none,
    fd_prestat_get: () => BAD_DESCRIPTOR,
    sched_yield: () => 0,
    clock_time_get(_clock: number, _precision: bigint, result: number) {
      view().setBigUint64(result, BigInt(Math.round(performance.now() * 1e6) + 1), true); // Go rejects a zero
      return 0;
    },
    random_get(address: number, length: number) {
      crypto.getRandomValues(new Uint8Array(memory(), address, length));
      return 0;
    },
    poll_oneoff(_subscriptions: number, _events: number, _count: number, eventCount: number) {
      view().setUint32(eventCount, 0, true);
      return 0;
    },
    // Go prints only as it dies, and one piece at a time.
    fd_write(_descriptor: number, pieces: number, _count: number, written: number) {
      const length = view().getUint32(pieces + 4, true);
      const bytes = new Uint8Array(memory(), view().getUint32(pieces, true), length);
      printed = (printed + new TextDecoder().decode(bytes)).slice(0, CRASH_REPORT_LENGTH);
      view().setUint32(written, length, true);
      return 0;
    },
    proc_exit() {
      throw new Error(printed.split("\n")[0]);
    },
  };
  for (const { name } of WebAssembly.Module.imports(module)) calls[name] ??= () => UNSUPPORTED;
  return { wasi_snapshot_preview1: calls };
}
