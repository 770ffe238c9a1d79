import { posix } from 'node:path';
import { supportingFiles, type Skill, type SkillFile } from '../../model/skill.ts';
import { withBody } from '../example.ts';
import type { Rule } from '../rule.ts';
import { quotedList } from '../wording.ts';

/** Files that people and tools find by their names. */
const BY_CONVENTION = [
  /(^|\/)(\.|(readme|changelog|contributing|(un)?licen[cs]e|copying|notice|third[-_]party)[^/]*$)/i,
  /(^|\/)(agents|evals?|tests?|__tests__|fixtures)\/|(^|\/)test[-_]|[._-]test\.\w+$/,
  /^(AGENTS\.md|CLAUDE\.md|_?meta(data)?\.json|requirements.*\.txt|package(-lock)?\.json|.*\.(toml|lock))$/,
];
const CODE = /\.(py|[cm]?[jt]sx?|sh|bash|ps1|rb|go|cs|java|php|html?)$/i;
const PATH = /[\p{L}\p{N}_.-]+\/?/gu;

const files = { 'skills/deploy/references/hosts.md': '# Hosts\n' };

export const fileUnmentioned: Rule = {
  id: 'file-unmentioned',
  summary: 'A skill holds files that none of its Markdown mentions.',
  reason: 'An agent reads a supporting file only when it is told of it.',
  remedy: 'Say in SKILL.md when to use each file, or name its folder, or remove it.',
  severity: 'warning',
  failing: withBody('Ship it.', files),
  passing: withBody('Ship it to the hosts in `references/hosts.md`.', files),
  *checkSkill(skill, { library }) {
    // At the top of a repository, most files belong to the repository.
    if (skill.path === '.' || skill.files.some(({ document }) => document?.problem)) return;
    const paths = unmentioned(skill, library.skills).map(({ path }) => path);
    if (paths.length > 0) yield { message: `Nothing in the skill mentions ${quotedList(paths)}.` };
  },
};

function unmentioned(skill: Skill, all: Skill[]): SkillFile[] {
  const supporting = supportingFiles(skill).filter(
    ({ path }) => !BY_CONVENTION.some((name) => name.test(path)),
  );
  if (supporting.length === 0) return [];
  const linked = linkedFiles(all);
  const unlinked = supporting.filter((file) => !linked.has(file));
  if (unlinked.length === 0) return [];
  const isMentioned = mentionsIn(skill);
  const left = new Set(unlinked.filter((file) => !isMentioned(file)));
  // Only Markdown is read, so any other file may be one that a mentioned script loads.
  const runsCode = supporting.some((file) => CODE.test(file.path) && !left.has(file));
  return [...left].filter((file) => file.document || !runsCode);
}

const linkedBy = new WeakMap<Skill[], Set<SkillFile>>();

function linkedFiles(skills: Skill[]): Set<SkillFile> {
  const known = linkedBy.get(skills);
  if (known) return known;
  const linked = new Set<SkillFile>();
  for (const file of skills.flatMap(({ files }) => files)) {
    for (const { target } of file.links)
      if (target.kind === 'file' && target.file !== file) linked.add(target.file);
  }
  linkedBy.set(skills, linked);
  return linked;
}

/** A file is mentioned by its name, by its name less the extension, or by a folder above it. */
function mentionsIn(skill: Skill): (file: SkillFile) => boolean {
  const texts = skill.files.flatMap((file) =>
    file.document ? [{ file, text: file.document.text.toLowerCase() }] : [],
  );
  const mentioners = new Map<string, SkillFile | 'many'>();
  for (const { file, text } of texts) {
    for (const { 0: word, index } of text.matchAll(PATH)) {
      // "references/a.md" mentions one file, but "references/" and "references/*.md" mention them all.
      if (word.endsWith('/') && /^[\p{L}\p{N}_]/u.test(text.charAt(index + word.length))) continue;
      const name = word.endsWith('.') ? word.slice(0, -1) : word;
      mentioners.set(name, (mentioners.get(name) ?? file) === file ? file : 'many');
    }
  }
  return (file) => {
    const { dir, base, name } = posix.parse(file.path.toLowerCase());
    const folders = dir === '' ? [] : dir.split('/');
    const words = [base, ...folders.map((folder) => `${folder}/`), ...folders.slice(1)];
    if (/[-_]/.test(name) || CODE.test(base)) words.push(name);
    if (words.some((word) => (mentioners.get(word) ?? file) !== file)) return true;
    return base.match(PATH)?.[0] !== base && texts.some(({ text }) => text.includes(base));
  };
}
