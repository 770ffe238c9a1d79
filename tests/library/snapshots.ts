/** A library as plain data. A skill or file that is not this library's own comes out as `foreign`. */
export function plainLibrary(library) {
  const everySkill = library.skills.flatMap((skill) => [skill, ...skill.overrides]);
  const files = new Set(library.skills.flatMap((skill) => skill.files));
  const nameOf = (skill) => skill && (library.skills.includes(skill) ? skill.path : 'foreign');
  const plainTarget = ({ skill, file, ...target }) => ({
    ...target,
    skill: nameOf(skill),
    file: file && (files.has(file) ? file.location : 'foreign'),
  });
  const plainFile = (file) => ({
    ...file,
    document: file.document && structuredClone({ ...file.document }),
    links: file.links.map((link) => ({ ...link, target: plainTarget(link.target) })),
  });
  return {
    ...library,
    read: undefined,
    remember: undefined,
    realPathOf: Array.from(library.locations, library.realPathOf),
    locations: [...library.locations],
    plugins: library.plugins.map((plugin) => ({ ...plugin, skills: plugin.skills.map(nameOf) })),
    skills: everySkill.map((skill) => ({
      ...skill,
      entry: skill.files.indexOf(skill.entry),
      files: skill.files.map(plainFile),
      parent: nameOf(skill.parent),
      children: skill.children.map(nameOf),
      overrides: skill.overrides.map(({ path }) => path),
      relations: skill.relations.map((relation) => ({ ...relation, skill: nameOf(relation.skill) })),
    })),
  };
}
