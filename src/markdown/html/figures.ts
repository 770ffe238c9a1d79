import type { Nodes, Root } from 'mdast';
import { walk } from '../tree.ts';
import { drawDiagram } from './diagram.ts';
import { typeset } from './formula.ts';
import type { Figures } from './hooks.ts';
import { timeBudget } from './time-budget.ts';

export const isDiagram = (node: Nodes) => node.type === 'code' && node.lang?.toLowerCase() === 'mermaid';

/** Comes before rendering, so that Temml and Mermaid are loaded only for a document that needs them. */
export async function drawFigures(tree: Root): Promise<Figures> {
  const withinBudget = timeBudget();
  const wanted: [Nodes, () => Promise<string | undefined>][] = [];
  walk(tree, (node) => {
    if (node.type === 'inlineMath')
      wanted.push([node, () => typeset(node.value, node.data?.isDisplay, withinBudget)]);
    if (node.type !== 'code') return;
    if (node.lang === 'math') wanted.push([node, () => typeset(node.value, true, withinBudget)]);
    if (isDiagram(node)) wanted.push([node, () => drawDiagram(node.value, withinBudget)]);
  });
  const figures: Figures = new Map();
  for (const [node, draw] of wanted) {
    const html = await draw();
    // TeX can write a NUL, which stands for an open link.
    if (html !== undefined) figures.set(node, html.replaceAll('\0', '\uFFFD'));
  }
  return figures;
}
