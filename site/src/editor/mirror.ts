import { h } from "../dom.ts";
import { commonEnds } from "./edit.ts";
import type { Mark } from "./marks.ts";

/** Whole lines of the text, in pieces that are plain and marked by turns. */
type Block = string[];

/** A block ends at the first line break after this many characters. */
const BLOCK_LENGTH = 200;

/**
 * A text area cannot hold highlights, so an invisible copy of its text lies
 * behind it and holds them. Laying out a long text takes most of a frame, so the
 * copy is cut into blocks, and edited in place: a browser then keeps the rest.
 */
export function drawMirror(mirror: HTMLElement, text: string, marks: Mark[]): void {
  // A text area shows the empty line after a final line break. A block needs one more break to.
  const blocks = blocksOf(`${text}\n`, marks);
  const drawn = [...mirror.children];
  const { head, tail } = commonEnds(drawn, blocks, holds);
  const fresh = blocks.slice(head, blocks.length - tail);
  const stale = drawn.slice(head, drawn.length - tail);
  for (const element of stale.slice(fresh.length)) element.remove();
  fresh.forEach((block, i) => {
    if (i < stale.length) rewrite(stale[i], block);
    else mirror.insertBefore(h("div", {}, ...block.map(nodeFor)), drawn[drawn.length - tail] ?? null);
  });
  mirror.querySelectorAll("mark").forEach((element, i) => {
    if (!element.classList.contains(marks[i].tone)) element.className = marks[i].tone;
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

function nodeFor(piece: string, place: number): Node {
  return place % 2 ? h("mark", {}, piece) : new Text(piece);
}

/** Makes an element hold a block, changing as little as it can. */
function rewrite(element: Element, block: Block): void {
  const drawn = [...element.childNodes];
  const { head, tail } = commonEnds(drawn, block, (node, piece) => node.textContent === piece);
  const fresh = block.slice(head, block.length - tail);
  const stale = drawn.slice(head, drawn.length - tail);
  // Both lists have odd lengths, so a place is plain in both or marked in both, counted from either end.
  for (const node of stale.slice(fresh.length)) node.remove();
  fresh.forEach((piece, i) => {
    if (i < stale.length) retype(stale[i], piece);
    else element.insertBefore(nodeFor(piece, head + i), drawn[drawn.length - tail] ?? null);
  });
}

function retype(node: Node, piece: string): void {
  const text = (node.firstChild ?? node) as Text;
  const { head, tail } = commonEnds(text.data, piece);
  text.replaceData(head, text.length - head - tail, piece.slice(head, piece.length - tail));
}
