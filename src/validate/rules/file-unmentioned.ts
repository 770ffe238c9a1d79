import { posix } from 'node:path';
import {
  isMarkdownFile,
  supportingFiles,
  type MarkdownFile,
  type Skill,
  type SkillFile,
} from '../../model/skill.ts';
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
/** Files times characters. A skill past this would take seconds to search. */
const MOST_WORK = 1e9;

const files = { 'skills/deploy/references/hosts.md': '# Hosts\n' };

export const fileUnmentioned: Rule = {
  id: 'file-unmentioned',
  summary: 'A skill holds files that none of its Markdown mentions.',
  reason:
    'An agent reads a supporting file only when it is told of it. Scripts are not searched, so once one is mentioned only Markdown is reported. A skill of thousands of files is passed over.',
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
  const unlinked = supporting.filter((file) => !linked.has(file.location));
  const documents = [skill.entry, ...supportingFiles(skill).filter(isMarkdownFile)];
  if (unlinked.length * documents.reduce((sum, { size }) => sum + size, 0) > MOST_WORK) return [];
  const left = new Set(unlinked.filter((file) => !isMentioned(file, documents)));
  // Only Markdown is read, so any other file may be one that a mentioned script loads.
  const runsCode = supporting.some((file) => CODE.test(file.path) && !left.has(file));
  return [...left].filter((file) => file.document || !runsCode);
}

const linkedBy = new WeakMap<Skill[], Set<string>>();

function linkedFiles(skills: Skill[]): Set<string> {
  const known = linkedBy.get(skills);
  if (known) return known;
  const linked = new Set<string>();
  for (const file of skills.flatMap(({ files }) => files)) {
    for (const { target } of file.links) {
      if (target.kind === 'file' && target.file !== file) linked.add(target.file.location);
      else if (target.kind === 'missing' && target.caseMatch) linked.add(target.caseMatch);
    }
  }
  linkedBy.set(skills, linked);
  return linked;
}

/** A file is mentioned by its name, by its name less the extension, or by a folder above it. */
function isMentioned(file: SkillFile, documents: MarkdownFile[]): boolean {
  const { dir, base, name } = posix.parse(file.path);
  const folders = dir === '' ? [] : dir.split('/');
  const words = [base, ...folders.map((folder) => `${folder}/`), ...folders.slice(1)];
  if (/[-_]/.test(name) || CODE.test(base)) words.push(name);
  return documents.some(
    (other) => other !== file && words.some((word) => holdsWord(other.document.text, word)),
  );
}

/** So "references/a.md" mentions one file, but "references/" and "references/*.md" mention them all. */
function holdsWord(text: string, word: string): boolean {
  for (let at = text.indexOf(word); at !== -1; at = text.indexOf(word, at + word.length)) {
    const after = text.slice(at + word.length, at + word.length + 2);
    if (!/[\w-]/.test(text.charAt(at - 1)) && !/^([\w-]|[./]\w)/.test(after)) return true;
  }
  return false;
}
