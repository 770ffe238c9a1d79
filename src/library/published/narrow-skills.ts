import type { Library } from '../../model/library.ts';
import { isWithin } from '../../model/paths.ts';
import type { Link, LinkTarget, MarkdownFile, Skill, SkillFile } from '../../model/skill.ts';
import type { Choice } from './choice.ts';

export type Rewritten = Required<Pick<SkillFile, 'text' | 'size' | 'digest'>>;

/** Copies of the `kept` skills, from which no other skill and no hidden file can be reached. */
export function narrowSkills(
  library: Library,
  { kept, dropped: hidden, upstream, isHidden }: Choice,
  rewritten: Map<string, Rewritten>,
): Skill[] {
  const skillCopies = new Map(Array.from(kept, (skill) => [skill, { ...skill }]));
  const files = [...kept].flatMap((skill) => skill.files).filter(({ location }) => !isHidden(location));
  const fileCopies = new Map(files.map((file) => [file, { ...file, ...rewritten.get(file.location) }]));
  const copiesOf = (skills: Skill[]) => skills.flatMap((skill) => skillCopies.get(skill) ?? []);

  function narrowTarget(target: LinkTarget): LinkTarget | undefined {
    if (target.kind === 'pinned' || target.kind === 'outside') return target;
    if (target.kind === 'repository') return isHidden(target.location) ? undefined : target;
    if (target.kind === 'missing') return isHidden(target.caseMatch ?? target.location) ? undefined : target;
    const skill = skillCopies.get(target.skill);
    if (target.kind === 'folder') return skill && { ...target, skill };
    const file = fileCopies.get(target.file);
    return skill && file && { ...target, skill, file };
  }

  function narrowLink(link: Link): Link[] {
    const target = narrowTarget(link.target);
    return target ? [{ ...link, target }] : [];
  }

  for (const file of fileCopies.values()) file.links = file.links.flatMap(narrowLink);
  for (const [skill, copy] of skillCopies) {
    copy.entry = fileCopies.get(skill.entry) as MarkdownFile;
    copy.files = skill.files.flatMap((file) => fileCopies.get(file) ?? []);
    copy.received = copy.files;
    copy.unpublished = skill.received.length - copy.files.length;
    copy.parent = skill.parent && skillCopies.get(skill.parent);
    copy.children = copiesOf(skill.children);
    copy.overrides = copiesOf(skill.overrides);
    copy.relations = skill.relations.flatMap((relation) =>
      copiesOf([relation.skill]).map((other) => ({ ...relation, skill: other })),
    );
    const source = upstream.find(({ slug }) => slug === skill.vendored?.source.slug);
    // The patch covers the whole folder, so it may quote a file or a nested skill that is hidden.
    const hidesChild =
      copy.files.length < skill.received.length ||
      isHidden(`${skill.path}.patch`) ||
      (skill.children.length > 0 && hidden.some((other) => other.parent && isWithin(skill.path, other.path)));
    if (source) copy.vendored = { source, patch: hidesChild ? undefined : skill.vendored?.patch };
  }

  return copiesOf(library.skills);
}
