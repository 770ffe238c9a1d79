import { inspectSkill } from '../../capabilities/inspect.ts';
import type { Skill, Relation } from '../../model/skill.ts';
import { replacementOf } from '../../model/successor.ts';
import { collectionAddress, rawSkillPath, skillAddress } from '../../publish/addresses.ts';
import type { RouteKind } from '../../publish/route.ts';
import { wikilinkDiagram } from '../diagrams/wikilink-map.ts';
import { skeletonLayoutOf } from '../documents/skeleton-order.ts';
import { capabilityPanel, type CapabilityPanel } from '../pages/capability-panel.ts';
import { differencesOf, type Difference } from '../pages/differences.ts';
import { documentView, type DocumentView } from '../pages/document-view.ts';
import { facetsOf } from '../pages/facets.ts';
import { originOf, type FileOrigin } from '../pages/file-link.ts';
import { fileTree, type Folder } from '../pages/file-tree.ts';
import {
  installOptions,
  skillFacts,
  skillPlugins,
  type InstallOptions,
  type SkillFacts,
  type SkillPlugins,
} from '../pages/skill-header.ts';
import { findingViews, type FindingView } from '../pages/finding-view.ts';
import { oldNamesOf } from './retired.ts';
import { pageRoute, type Page, type PagePlan } from '../pages/page.ts';
import { exampleRequests } from '../pages/example-requests.ts';
import { skillLink, type SkillLink } from '../pages/skill-row.ts';
import { topicLinks, type TopicLink } from './topic.ts';
import type { Site } from '../site.ts';
import { neighbourhoodDiagram } from '../diagrams/neighbourhood.ts';

export interface SkillPage extends Page {
  kind: 'Skill';
  skill: { name: string; description: string };
  deprecation?: { reason?: string; replacement?: SkillLink };
  /** The retired names whose addresses lead here. */
  oldNames: { name: string; reason?: string }[];
  groups: string[];
  parent?: SkillLink;
  tags: string[];
  topics: TopicLink[];
  collections: { title: string; href: string }[];
  install: InstallOptions;
  plugins: SkillPlugins;
  capabilities: CapabilityPanel;
  facts: SkillFacts;
  findings: FindingView[];
  document: DocumentView;
  /** Requests from its evals and trigger files. */
  examples: string[];
  files: Folder;
  /** SVG. */
  wikilinkDiagram?: string;
  differences: Difference[];
  related: RelatedSkills;
  origin: FileOrigin;
}

export const skillRoutes: RouteKind<Site> = {
  ofSkill: (site, skill) => [pageRoute<SkillPage>(site, skillAddress(skill), () => skillPage(site, skill))],
};

async function skillPage(site: Site, skill: Skill): Promise<PagePlan<SkillPage>> {
  const { library, addresses } = site;
  const { description, parent, deprecation } = skill;
  const replacement = replacementOf(library, skill);
  const { name } = skillLink(site, skill);
  return {
    kind: 'Skill',
    title: name,
    description,
    section: '',
    markdownHref: addresses.href(rawSkillPath(skill)),
    skill: { name, description },
    deprecation: deprecation && {
      reason: deprecation.reason,
      replacement: replacement && skillLink(site, replacement),
    },
    oldNames: oldNamesOf(library).flatMap(({ slug, successor, reason }) =>
      successor === skill ? { name: slug, reason } : [],
    ),
    // A nested skill's group is its parent's folder, which the link to the parent names.
    groups: facetsOf(parent ?? skill, library).group,
    parent: parent && skillLink(site, parent),
    tags: facetsOf(skill, library).tag,
    topics: topicLinks(site, skill),
    collections: site.collections
      .filter(({ skills }) => skills.includes(skill))
      .map((collection) => ({
        title: collection.title,
        href: addresses.href(collectionAddress(collection)),
      })),
    install: installOptions(site, skill),
    plugins: skillPlugins(site, skill),
    capabilities: { ...capabilityPanel(site, inspectSkill(library, skill)), unpublished: skill.unpublished },
    facts: await skillFacts(site, skill),
    findings: findingViews(site, site.findingsOf(skill), [skill]),
    document: await documentView(site, skill.entry, skeletonLayoutOf(skill)),
    examples: exampleRequests(skill, library),
    files: fileTree(skill, addresses),
    wikilinkDiagram: wikilinkDiagram(skill, addresses),
    differences: differencesOf(skill, library),
    related: relatedSkills(site, skill),
    origin: originOf(site, skill, [skill.entry, ...skill.files]),
  };
}

type Neighbour = SkillLink & { description: string };

export interface RelatedSkills {
  relations: (Neighbour & Pick<Relation, 'kind' | 'sentence'>)[];
  /** Picked by wording, and only for a skill that names no other. */
  similar: Neighbour[];
  /** SVG. */
  diagram?: string;
}

function relatedSkills(site: Site, skill: Skill): RelatedSkills {
  const neighbour = (other: Skill) => ({ ...skillLink(site, other), description: other.description });
  const namesOthers = skill.relations.some(({ kind }) => kind === 'names' || kind === 'defers-to');
  const isRelated = (other: Skill) => skill.relations.some((relation) => relation.skill === other);
  const similar = namesOthers ? [] : site.similarTo(skill).filter((other) => !isRelated(other));
  return {
    relations: skill.relations.map(({ kind, sentence, skill: other }) => ({
      ...neighbour(other),
      kind,
      sentence,
    })),
    similar: similar.map(neighbour),
    diagram: neighbourhoodDiagram(skill, site.addresses),
  };
}
