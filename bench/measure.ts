export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** The mean time of `work` over the inputs, in microseconds. */
export function microsecondsEach<T>(inputs: T[], work: (input: T) => unknown): number {
  const start = performance.now();
  for (const input of inputs) work(input);
  return ((performance.now() - start) * 1000) / inputs.length;
}

export const megabytes = (bytes: number) => `${(bytes / 1e6).toFixed(1)} MB`;

/** Prints one figure. */
export function report(label: string, figure: string): void {
  console.log(`  ${label.padEnd(52)}${figure}`);
}
