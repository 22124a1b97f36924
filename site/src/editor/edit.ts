/** Counts the items that two sequences share at the start and at the end. What lies between was edited. */
export function commonEnds<A, B>(
  before: ArrayLike<A>,
  after: ArrayLike<B>,
  same: (a: A, b: B) => boolean = Object.is,
): { head: number; tail: number } {
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  while (head < shorter && same(before[head], after[head])) head++;
  let tail = 0;
  while (head + tail < shorter && same(before[before.length - 1 - tail], after[after.length - 1 - tail])) tail++;
  return { head, tail };
}
