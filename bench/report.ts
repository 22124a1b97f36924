export const megabytes = (bytes: number) => `${(bytes / 1e6).toFixed(0)} MB`;

/** Prints one figure. */
export function report(label: string, figure: string): void {
  console.log(`  ${label.padEnd(52)}${figure}`);
}
