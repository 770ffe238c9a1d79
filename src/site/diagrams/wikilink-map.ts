import { posix } from 'node:path';
import type { Skill, SkillFile } from '../../model/skill.ts';
import type { Addresses } from '../../publish/addresses.ts';
import { drawEdge, drawing, drawNode, nodeWidth, ROW_HEIGHT } from './svg.ts';

const MOST_NODES = 40;
const MOST_EDGES = 120;
const reachOf = (rows: number) => Math.round(26 * rows ** 0.6);

/** A skill's `[[wikilink]]` nodes in the order that a reader meets them, with an arc for each link. */
export function wikilinkDiagram(skill: Skill, addresses: Addresses): string | undefined {
  const targetsOf = (file: SkillFile) =>
    new Set(
      file.links.flatMap(({ kind, target }) =>
        kind === 'wikilink' && target.kind === 'file' && target.skill === skill && target.file !== file
          ? [target.file]
          : [],
      ),
    );
  // A set visits what is added to it on the way, which makes this a breadth-first walk.
  const met = new Set<SkillFile>([skill.entry]);
  for (const file of met) for (const target of targetsOf(file)) met.add(target);
  for (const file of skill.files) for (const target of targetsOf(file)) met.add(file).add(target);
  if (met.size === 1) return undefined;

  const files = [...met].slice(0, MOST_NODES);
  const links = files
    .flatMap((file, from) => [...targetsOf(file)].map((target) => ({ from, to: files.indexOf(target) })))
    .filter(({ to }) => to !== -1)
    .slice(0, MOST_EDGES);
  const nodes = files.map((file) =>
    file === skill.entry
      ? { label: file.path, kind: 'current' }
      : { label: posix.parse(file.path).name, href: addresses.file(skill, file) },
  );
  if (met.size > files.length) nodes.push({ label: `${met.size - files.length} more`, kind: 'more' });

  const roomFor = (direction: number) =>
    Math.max(
      0,
      ...links.map(({ from, to }) => (Math.sign(to - from) === direction ? reachOf(Math.abs(to - from)) : 0)),
    );
  const left = roomFor(1);
  const width = Math.max(...nodes.map(nodeWidth));
  const rowOf = (at: number) => (at + 0.5) * ROW_HEIGHT;
  const edges = links.map(({ from, to }) => {
    // Links down the list run on the left and links back up on the right, so few of them cross.
    const [x, inwards] = to > from ? [left, 1] : [left + width, -1];
    const bend = x - inwards * reachOf(Math.abs(to - from)) * 1.25;
    const [start, end] = [rowOf(from) + 6 * inwards, rowOf(to) - 5 * inwards];
    return drawEdge(`M${x} ${start}C${bend} ${start} ${bend} ${end} ${x - 6 * inwards} ${end}`, {
      x,
      y: end,
      direction: inwards,
    });
  });
  const boxes = nodes.map((node, at) => drawNode(node, left, rowOf(at), width));
  const label = `How the nodes of ${skill.name} link to each other`;
  return drawing(label, left + width + roomFor(-1), nodes.length * ROW_HEIGHT, [...edges, ...boxes]);
}
