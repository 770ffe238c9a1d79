import type { Relation, Skill } from '../../model/skill.ts';
import type { Addresses } from '../../publish/addresses.ts';
import { drawEdge, drawing, drawNode, nodeWidth, ROW_HEIGHT, type DiagramNode } from './svg.ts';

const MOST_PER_SIDE = 10;
const GAP = 64;

/** The skills that lead to this one on the left, and those that it leads to on the right. */
export function neighbourhoodDiagram(skill: Skill, addresses: Addresses): string | undefined {
  function side(kinds: Relation['kind'][]): DiagramNode[] {
    const relations = skill.relations.filter(({ kind }) => kinds.includes(kind));
    const shown = relations.length > MOST_PER_SIDE ? relations.slice(0, MOST_PER_SIDE - 1) : relations;
    const nodes = shown.map(({ kind, skill: other }) => ({
      label: other.name,
      href: addresses.skill(other),
      kind,
    }));
    const left = relations.length - shown.length;
    return left > 0 ? [...nodes, { label: `${left} more`, kind: 'more' }] : nodes;
  }
  if (skill.relations.length === 0) return undefined;

  const [before, after] = [side(['parent', 'named-by']), side(['child', 'defers-to', 'names'])];
  const centre = { label: skill.name, kind: 'current' };
  const widthOf = (nodes: DiagramNode[]) => Math.max(0, ...nodes.map(nodeWidth));
  const height = Math.max(before.length, after.length) * ROW_HEIGHT;
  const middle = height / 2;
  const rowOf = (nodes: DiagramNode[], at: number) => middle + (at - (nodes.length - 1) / 2) * ROW_HEIGHT;
  const centreLeft = before.length > 0 ? widthOf(before) + GAP : 0;
  const centreRight = centreLeft + nodeWidth(centre);
  function edge(x: number, from: number, to: number, kind?: string): string {
    const path = `M${x} ${from}C${x + GAP / 2} ${from} ${x + GAP / 2 - 8} ${to} ${x + GAP - 6} ${to}`;
    return drawEdge(path, { x: x + GAP, y: to, direction: 1 }, kind);
  }

  return drawing(
    `Skills related to ${skill.name}`,
    centreRight + (after.length > 0 ? GAP + widthOf(after) : 0),
    height,
    [
      ...before.map((node, at) => edge(centreLeft - GAP, rowOf(before, at), middle, node.kind)),
      ...after.map((node, at) => edge(centreRight, middle, rowOf(after, at), node.kind)),
      ...before.map((node, at) => drawNode(node, 0, rowOf(before, at), widthOf(before))),
      drawNode(centre, centreLeft, middle, nodeWidth(centre)),
      ...after.map((node, at) => drawNode(node, centreRight + GAP, rowOf(after, at), widthOf(after))),
    ],
  );
}
