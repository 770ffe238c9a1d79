import type { FileSource } from '../../files/file-source.ts';
import type { Config } from '../../model/config.ts';
import { refTo, type Fact } from '../../model/facts.ts';
import { defineLazily, once } from '../../model/lazy.ts';
import { sourcesOf, type Skill } from '../../model/skill.ts';
import type { BaseLayer } from '../../pins/base-layer.ts';
import type { Layout } from '../discover/layout.ts';
import { joinPlugins } from '../plugins/membership.ts';
import type { ParsedSkills } from '../read/parse-skills.ts';
import { privateFolderFacts } from '../read/private-folders.ts';
import { carryLinks } from './carry-links.ts';
import { mergeLayers } from './layers.ts';
import { linkResolver, type LinkScope } from './links.ts';
import { LocationIndex } from './location-index.ts';
import { layersOf } from './nodes.ts';
import { relationsAmong } from './relations.ts';
import { assignKeys } from './skill-key.ts';
import { assignSlugs } from './slugs.ts';

export interface GraphInputs {
  source: FileSource;
  config: Config;
  base: BaseLayer;
  layout: Layout;
  parsed: ParsedSkills;
  lazy: boolean;
}

export interface Graph extends GraphInputs {
  /** Every skill that was read, lowest layer first. */
  layers: Skill[][];
  /** Those that are shown, sorted by name. */
  skills: Skill[];
  /** From each overridden skill or dropped copy to the skill that is shown in its place. */
  standIns: Map<Skill, Skill>;
  facts: Fact[];
}

/** Derives layers, links and relations from parsed skills. The graph `before` only saves work. */
export async function linkSkills(inputs: GraphInputs, before?: Graph): Promise<Graph> {
  const { source, base, layout, parsed, lazy } = inputs;
  const layers = layersOf(layout, parsed, base, lazy);
  joinPlugins(layers.flat(), layout.declared.plugins);
  const { skills, copies, facts } = await mergeLayers(layers, source, layout.adopted);
  assignSlugs(skills, Object.keys(inputs.config.retired ?? {}));
  const shown = new Set(skills);
  for (const skill of skills) {
    if (skill.parent && !shown.has(skill.parent)) skill.parent = undefined;
    skill.children = skill.children.filter((child) => shown.has(child));
  }
  const prefixesOf = (skill: Skill) => [
    '',
    ...skill.plugins.map((plugin) => `${plugin}:`),
    ...sourcesOf(skill).map(({ slug }) => `@${slug}:`),
  ];
  const byName = new Map(
    skills.toReversed().flatMap((skill) => prefixesOf(skill).map((prefix) => [prefix + skill.name, skill])),
  );
  const winners = new Map(skills.flatMap((skill) => skill.overrides.map((loser) => [loser, skill] as const)));
  function standInFor(skill: Skill): Skill {
    const next = copies.get(skill) ?? winners.get(skill);
    return next ? standInFor(next) : skill;
  }
  const standIns = new Map([...copies.keys(), ...winners.keys()].map((skill) => [skill, standInFor(skill)]));
  const ownFacts = layers
    .flat()
    .filter((skill) => !copies.has(skill))
    .flatMap(
      (skill) =>
        parsed.byLocation.get(skill.path)?.facts.map((fact) => ({ ...fact, skill: refTo(skill) })) ?? [],
    );
  const privateFolders = await privateFolderFacts(source, parsed);
  const graph = { ...inputs, layers, skills, standIns, facts: [...ownFacts, ...facts, ...privateFolders] };

  const index = new LocationIndex(layout.locations, skills, standIns);
  const scope = { index, byName, pinned: new Set(base.sources.flatMap((upstream) => upstream.skills)) };
  if (lazy) connectLazily(skills, scope);
  else connect(graph, scope, before);
  return graph;
}

function connect(graph: Graph, scope: LinkScope, before?: Graph): void {
  const carried = before && carryLinks(before, graph);
  for (const skill of graph.skills) {
    if (carried?.has(skill)) continue;
    const linksOf = linkResolver(skill, scope);
    for (const file of skill.files) if (file.document) file.links = linksOf(file);
  }
  for (const [skill, relations] of relationsAmong(graph.skills)) skill.relations = relations;
  assignKeys(graph, before);
}

function connectLazily(skills: Skill[], scope: LinkScope): void {
  const relations = once(() => relationsAmong(skills));
  for (const skill of skills) {
    const linksOf = linkResolver(skill, scope);
    for (const file of skill.files) if (file.document) defineLazily(file, 'links', () => linksOf(file));
    defineLazily(skill, 'relations', () => relations().get(skill) ?? []);
  }
}
