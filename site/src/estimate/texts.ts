/** One of the texts in the box, and where it starts. */
export interface Part {
  text: string;
  start: number;
}

/** Splits the box's contents at blank lines. */
export function paragraphs(text: string): Part[] {
  let at = 0;
  return text
    .split(/\n\s*\n/)
    .filter((part) => part.trim() !== "")
    .map((part) => {
      const start = text.indexOf(part, at);
      at = start + part.length;
      return { text: part, start };
    });
}
