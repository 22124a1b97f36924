import { h } from "../dom.ts";
import { commonEnds } from "./edit.ts";
import type { Mark } from "./marks.ts";

/** Whole lines of the text, in pieces that are plain and marked by turns. */
type Block = string[];

/** A block ends at the first line break after this many characters. */
const BLOCK_LENGTH = 200;

/**
 * A text area cannot hold highlights, so an invisible copy of its text lies
 * behind it and holds them. The copy is cut into blocks and only those that
 * changed are replaced, because laying out a long text takes most of a frame.
 */
export function drawMirror(mirror: HTMLElement, text: string, marks: Mark[]): void {
  // A text area shows the empty line after a final line break. A block needs one more break to.
  const blocks = blocksOf(`${text}\n`, marks);
  const drawn = [...mirror.children];
  const { head, tail } = commonEnds(drawn, blocks, holds);
  for (const stale of drawn.slice(head, drawn.length - tail)) stale.remove();
  for (const block of blocks.slice(head, blocks.length - tail)) {
    const pieces = block.map((piece, i) => (i % 2 ? h("mark", {}, piece) : new Text(piece)));
    mirror.insertBefore(h("div", {}, ...pieces), drawn[drawn.length - tail] ?? null);
  }
  mirror.querySelectorAll("mark").forEach((element, i) => {
    element.className = marks[i].tone;
    element.dataset.clues = marks[i].clues.join(" ");
  });
}

function blocksOf(text: string, marks: Mark[]): Block[] {
  const blocks: Block[] = [];
  const lineEnd = (from: number) => text.indexOf("\n", from) + 1 || text.length;
  let next = 0;
  for (let at = 0; at < text.length; ) {
    const block: Block = [];
    let end = lineEnd(at + BLOCK_LENGTH);
    for (; next < marks.length && marks[next].start < end; next++) {
      const mark = marks[next];
      block.push(text.slice(at, mark.start), text.slice(mark.start, mark.end));
      at = mark.end;
      if (at >= end) end = lineEnd(at); // the mark runs over a line break
    }
    blocks.push([...block, text.slice(at, end)]);
    at = end;
  }
  return blocks;
}

function holds({ childNodes }: Element, block: Block): boolean {
  return childNodes.length === block.length && block.every((piece, i) => childNodes[i].textContent === piece);
}
