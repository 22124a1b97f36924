import { commonEnds } from "./edit.ts";

/** A range of the text, in UTF-16 units. */
export interface Span {
  start: number;
  end: number;
}

/** The kinds of highlight. Each has a class of the same name. */
export type Tone = "name" | "fact" | "word" | "for" | "against" | "other";

export interface Mark extends Span {
  tone: Tone;
  /** The ids of the clues that it stands for. */
  clues: string[];
}

/** Puts marks in the text's order. Of two that overlap, the one listed first stays and stands for both. */
export function disjoint(marks: Mark[]): Mark[] {
  const kept: Mark[] = [];
  for (const mark of marks) {
    const rival = kept.find((other) => other.start < mark.end && mark.start < other.end);
    if (rival) rival.clues.push(...mark.clues);
    else if (mark.start < mark.end) kept.push({ ...mark, clues: [...mark.clues] });
  }
  return kept.sort((a, b) => a.start - b.start);
}

/** Carries marks across an edit, until the model answers again. Those that it touched are dropped. */
export function carried(marks: Mark[], before: string, after: string): Mark[] {
  if (before === after) return marks;
  const { head, tail } = commonEnds(before, after);
  const growth = after.length - before.length;
  return marks.flatMap((mark) => {
    if (mark.end <= head) return [mark];
    return mark.start >= before.length - tail ? [{ ...mark, start: mark.start + growth, end: mark.end + growth }] : [];
  });
}
