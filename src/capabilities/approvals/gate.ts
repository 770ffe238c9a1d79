import type { Capability, Inspection, UninspectedFile } from '../../model/capability.ts';
import type { Library } from '../../model/library.ts';
import { uniqueNamer, type Plugin } from '../../model/plugin.ts';
import type { Skill } from '../../model/skill.ts';
import { approvalOf, toApprove } from '../compare.ts';
import { inspectPluginAlone, inspectSkillAlone, inspectUnlisted } from '../inspect.ts';
import { blindSpots } from '../summary.ts';
import { kindsOf, ownValue, type Approvals } from './format.ts';

/** A skill or a plugin, as the approvals file lists it. A skill that the library does not list goes by its folder. */
export interface Holder {
  section: 'skills' | 'plugins';
  name: string;
  /** What `approve` is given to mean it. */
  typed: string;
  skill?: Skill;
  plugin?: Plugin;
  inspect(): Inspection;
}

export function holdersIn(library: Library): Holder[] {
  const nameOf = uniqueNamer(library.skills);
  const skillNames = new Set(library.skills.map(({ name }) => name));
  return [
    ...library.skills.map((skill): Holder => ({
      section: 'skills',
      name: nameOf(skill),
      typed: nameOf(skill),
      skill,
      inspect: () => inspectSkillAlone(library, skill),
    })),
    ...library.plugins.map((plugin): Holder => ({
      section: 'plugins',
      name: plugin.slug,
      typed: skillNames.has(plugin.slug) ? `${plugin.slug}:` : plugin.slug,
      plugin,
      inspect: () => inspectPluginAlone(library, plugin),
    })),
    ...library.unlisted.map((unlisted): Holder => ({
      section: 'skills',
      name: `./${unlisted.path}`,
      typed: `./${unlisted.path}`,
      inspect: () => inspectUnlisted(library, unlisted),
    })),
  ];
}

export interface Unapproved {
  /** `isChanged` marks one that was approved with other content. */
  capabilities: (Capability & { isChanged: boolean })[];
  uninspected: UninspectedFile[];
}

/** What a skill or plugin has, and the approvals lack, within the limits that they set. */
export function unapprovedOf(holder: Holder, approvals: Approvals): Unapproved {
  if (approvals.layer && holder.skill?.layer !== approvals.layer && !holder.plugin?.vendored)
    return { capabilities: [], uninspected: [] };
  const inspection = holder.inspect();
  const {
    'ships-program': programs = {},
    uninspected: accepted,
    ...lists
  } = ownValue(approvals[holder.section], holder.name) ?? {};
  const listed = new Set([
    ...Object.entries(lists).flatMap(([kind, approved = []]) => approved.map((one) => `${kind} ${one}`)),
    ...Object.entries(programs).map(([path, digest]) => `ships-program ${path} ${digest}`),
  ]);
  const withOtherContent = new Set([...listed].flatMap((one) => /^(.*) sha256:\w+$/s.exec(one)?.[1] ?? []));
  const kinds = approvals.kinds ?? kindsOf(approvals.version);
  const capabilities = toApprove(inspection)
    .filter((one) => kinds.includes(one.kind) && !listed.has(`${one.kind} ${approvalOf(one)}`))
    .map((one) => ({ ...one, isChanged: withOtherContent.has(`${one.kind} ${one.detail ?? one.subject}`) }));
  // Whichever kinds are held, what was not read may have any of them.
  const uninspected = blindSpots(inspection).filter(
    ({ path, digest }) => !digest || ownValue(accepted, path) !== digest,
  );
  return { capabilities, uninspected };
}
