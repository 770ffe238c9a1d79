import { ancestorsOf, isWithin } from '../model/paths.ts';
import type { Library } from '../model/library.ts';
import type { Link, LinkTarget, Skill, SkillFile, UpstreamSource } from '../model/skill.ts';

/** The library as the public sees it: nothing in it leads to an internal skill, and links to one are gone. */
export function publishedLibrary(library: Library): Library {
  return narrowLibrary(library, (skill) => !skill.internal);
}

/** A copy that holds only the skills to keep, and from which no other can be reached. */
export function narrowLibrary(library: Library, keep: (skill: Skill) => boolean): Library {
  const everySkill = library.skills.flatMap((skill) => [skill, ...skill.overrides]);
  const kept = library.skills.filter(keep).flatMap((skill) => [skill, ...skill.overrides.filter(keep)]);
  if (kept.length === everySkill.length) return library;

  const skillCopies = new Map(kept.map((skill) => [skill, { ...skill }]));
  const fileCopies = new Map(kept.flatMap((skill) => skill.files.map((file) => [file, { ...file }])));
  const hidden = everySkill.filter((skill) => !skillCopies.has(skill));
  const copiesOf = (skills: Skill[]) => skills.flatMap((skill) => skillCopies.get(skill) ?? []);

  const owners = new Map(everySkill.map((skill) => [skill.path, skill]));
  function isHidden(location: string): boolean {
    // A vendored skill's patch lies beside its folder.
    const places = [location, location.replace(/\.patch$/, ''), ...ancestorsOf(location)];
    const owner = places.map((place) => owners.get(place)).find(Boolean);
    return owner !== undefined && !skillCopies.has(owner);
  }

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

  const upstream = library.upstream.map((source) => narrowSource(source, hidden));
  for (const file of fileCopies.values()) file.links = file.links.flatMap(narrowLink);
  for (const [skill, copy] of skillCopies) {
    const copyOfFile = <File extends SkillFile>(file: File) => fileCopies.get(file) as File;
    copy.entry = copyOfFile(skill.entry);
    copy.files = skill.files.map(copyOfFile);
    copy.parent = skill.parent && skillCopies.get(skill.parent);
    copy.children = copiesOf(skill.children);
    copy.overrides = copiesOf(skill.overrides);
    copy.relations = skill.relations.flatMap((relation) =>
      copiesOf([relation.skill]).map((other) => ({ ...relation, skill: other })),
    );
    const source = upstream.find(({ slug }) => slug === skill.vendored?.source.slug);
    // The patch covers the whole folder, so it may quote a nested skill that is hidden.
    const hidesChild =
      skill.children.length > 0 && hidden.some((other) => other.parent && isWithin(skill.path, other.path));
    if (source) copy.vendored = { source, patch: hidesChild ? undefined : skill.vendored?.patch };
  }

  const locations = new Set([...library.locations].filter((location) => !isHidden(location)));
  return {
    ...library,
    skills: copiesOf(library.skills),
    upstream,
    // Findings are made from the whole library, and then withheld by `publishableFindings`.
    facts: [],
    locations,
    async read(location) {
      if (isHidden(location)) throw new Error(`${location} is not published.`);
      return library.read(location);
    },
  };
}

function narrowSource(source: UpstreamSource, hidden: Skill[]): UpstreamSource {
  const own = hidden.filter((skill) => skill.vendored?.source.slug === source.slug);
  const names = new Set(own.flatMap((skill) => [skill.name, skill.folderName]));
  return { ...source, skills: source.skills.filter((name) => !names.has(name)) };
}
