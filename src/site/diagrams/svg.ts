import { escapeHtml, truncate } from '../../model/text.ts';

/** Labels are monospaced, so their width is known without a browser. */
const CHARACTER_WIDTH = 7.9;
const LONGEST_LABEL = 26;
const PADDING = 12;
const NODE_HEIGHT = 30;
export const ROW_HEIGHT = 40;

export interface DiagramNode {
  label: string;
  /** Unset for the page's own skill, and for the count of those that did not fit. */
  href?: string;
  kind?: string;
}

export function nodeWidth({ label }: DiagramNode): number {
  const shown = truncate(label, LONGEST_LABEL);
  const wide = shown.match(/[\u1100-\uffff]/g)?.length ?? 0;
  return Math.ceil((shown.length + wide * 0.7) * CHARACTER_WIDTH) + 2 * PADDING;
}

/** `y` is the middle of the node. */
export function drawNode(node: DiagramNode, x: number, y: number, width: number): string {
  const shape = `<rect x="${x}" y="${y - NODE_HEIGHT / 2}" width="${width}" height="${NODE_HEIGHT}" rx="7"/>`;
  const text = `<text x="${x + PADDING}" y="${y + 4.5}">${escapeHtml(truncate(node.label, LONGEST_LABEL))}</text>`;
  const content = `<title>${escapeHtml(node.label)}</title>${shape}${text}`;
  const kind = `class="node ${node.kind ?? ''}"`;
  return node.href
    ? `<a ${kind} href="${escapeHtml(node.href)}">${content}</a>`
    : `<g ${kind}>${content}</g>`;
}

/** `tip.direction` is 1 for an arrow that points right, and -1 for left. */
export function drawEdge(path: string, tip: { x: number; y: number; direction: number }, kind = ''): string {
  const { x, y } = tip;
  const back = x - 7 * tip.direction;
  return `<g class="edge ${kind}"><path d="${path}"/><polygon points="${x},${y} ${back},${y - 4} ${back},${y + 4}"/></g>`;
}

export function drawing(label: string, width: number, height: number, parts: string[]): string {
  const size = `width="${width + 2}" height="${height}" viewBox="-1 0 ${width + 2} ${height}"`;
  return `<svg ${size} role="group" aria-label="${escapeHtml(label)}">${parts.join('')}</svg>`;
}
