/**
 * Runs a task on request, one at a time. Requests made while it runs collapse
 * into one more run, so fast typing never queues work for the model.
 */
export function latest(task: () => Promise<void>, onError: (error: unknown) => void, onBusy: (busy: boolean) => void): () => void {
  let running = false;
  let wanted = false;
  async function drain() {
    onBusy((running = true));
    while (wanted) {
      wanted = false;
      await task().catch(onError);
    }
    onBusy((running = false));
  }
  return () => {
    wanted = true;
    if (!running) void drain();
  };
}
