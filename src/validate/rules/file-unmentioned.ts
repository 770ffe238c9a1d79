import { posix } from 'node:path';
import { perSkill } from '../../library/link/skill-key.ts';
import { once } from '../../model/lazy.ts';
import { pluginsOf, type PluginFile } from '../../model/plugin.ts';
import { supportingFiles, type Skill, type SkillFile } from '../../model/skill.ts';
import { withBody } from '../example.ts';
import { holdsWord } from '../mentions.ts';
import { defineRule } from '../rule.ts';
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

export const fileUnmentioned = defineRule({
  id: 'file-unmentioned',
  summary: 'A skill holds files that none of its other files mentions.',
  reason:
    'An agent reads a supporting file only when it is told of it. A mention in a script, in agents/openai.yaml or in the files of its plugin counts. A script may build a path from parts, so once one is mentioned only Markdown is reported. A skill of thousands of files is passed over.',
  remedy: 'Say in SKILL.md when to use each file, or name its folder.',
  severity: 'warning',
  failing: withBody('Ship it.', files),
  passing: withBody('Ship it to the hosts in `references/hosts.md`.', files),
  messages: {
    unmentioned: ({ paths }: { paths: string[] }) => `Nothing in the skill mentions ${quotedList(paths)}.`,
  },
  *checkLibrary({ library, skills }) {
    const suspects = skills.filter((skill) => unmentioned(skill).length > 0);
    if (suspects.length === 0) return;
    const everyFile = library.skills.flatMap(({ files }) => files);
    const linked = linkedFrom(
      skills === library.skills ? everyFile : everyFile.filter(mayLinkInto(suspects)),
    );
    for (const skill of suspects) {
      const texts = pluginsOf(skill, library).flatMap(({ files }) =>
        files.filter(isReadByAgent).map(searchable),
      );
      const paths = unmentioned(skill, linked).filter((path) => !isNamedIn(texts, path));
      if (paths.length === 0) continue;
      // A symbolic link may have brought them in from another skill.
      const concerns = paths.map((path) => `${skill.path}/${path}`);
      yield { messageId: 'unmentioned', values: { paths }, concerns, skill, file: skill.entry };
    }
  },
});

/** What the skill's own files tell: which files count, and which of those nothing in it mentions. */
const survey = perSkill((skill) => {
  const none = { supporting: [], left: [] };
  // At the top of a repository, most files belong to the repository.
  if (skill.path === '.' || skill.files.some(({ document }) => document?.problem)) return none;
  const supporting = supportingFiles(skill).filter(
    ({ path }) => !BY_CONVENTION.some((name) => name.test(path)),
  );
  if (supporting.length === 0) return none;
  const linked = linkedFrom(skill.files);
  const unlinked = supporting.filter((file) => !linked.has(file.location));
  if (unlinked.length === 0) return none;
  const texts = [skill.entry, ...supportingFiles(skill)].flatMap((file) => {
    const text = file.document?.text ?? file.text;
    return text === undefined ? [] : { file, text: once(() => text.toLowerCase()) };
  });
  if (unlinked.length * texts.reduce((sum, { file }) => sum + file.size, 0) > MOST_WORK) return none;
  const describe = ({ path, location, document }: SkillFile) => ({ path, location, isMarkdown: !!document });
  return {
    supporting: supporting.map(({ path }) => path),
    left: unlinked.filter((file) => !isMentioned(file, texts)).map(describe),
  };
});

const isReadByAgent = ({ kind }: PluginFile) => kind !== 'readme' && kind !== 'license';
const searchable = ({ text = '' }: PluginFile) => text.toLowerCase();

/** A plugin's files have folders of their own, so only a file's name counts there. */
function isNamedIn(texts: string[], path: string): boolean {
  return texts.some((text) => holdsWord(text, posix.basename(path).toLowerCase()));
}

function unmentioned(skill: Skill, linked?: Set<string>): string[] {
  const { supporting, left } = survey(skill);
  const files = left.filter(({ location }) => !linked?.has(location));
  if (files.length === 0) return [];
  const paths = new Set(files.map(({ path }) => path));
  // A mentioned script may load any other file, by a path that it builds.
  const runsCode = supporting.some((path) => CODE.test(path) && !paths.has(path));
  return files.filter(({ isMarkdown }) => isMarkdown || !runsCode).map(({ path }) => path);
}

/** Spares parsing the whole library to check one skill: a link to a file holds the longest word of its name. */
function mayLinkInto(skills: Skill[]): (file: SkillFile) => boolean {
  const words = skills
    .flatMap((skill) => survey(skill).left)
    .map(({ path }) =>
      posix
        .basename(path)
        .split(/[^a-z\d]/i)
        .reduce((longest, word) => (word.length > longest.length ? word : longest)),
    );
  const pattern = new RegExp([...new Set(words)].join('|'), 'i');
  return ({ document }) => document !== undefined && pattern.test(document.text);
}

function linkedFrom(files: SkillFile[]): Set<string> {
  const linked = new Set<string>();
  for (const file of files) {
    for (const { target } of file.links) {
      if (target.kind === 'file' && target.file !== file) linked.add(target.file.location);
      else if (target.kind === 'missing' && target.caseMatch) linked.add(target.caseMatch);
    }
  }
  return linked;
}

/** A file is mentioned by its name, by its name less the extension, or by a folder above it, in any letter case. */
function isMentioned(file: SkillFile, texts: { file: SkillFile; text(): string }[]): boolean {
  const { dir, base, name } = posix.parse(file.path.toLowerCase());
  const folders = dir === '' ? [] : dir.split('/');
  const words = [base, base.replaceAll(' ', '%20'), ...folders.flatMap(waysToName), ...folders.slice(1)];
  if (/[-_]/.test(name) || CODE.test(base)) words.push(name);
  return texts.some((other) => other.file !== file && words.some((word) => holdsWord(other.text(), word)));
}

function waysToName(folder: string): string[] {
  const inQuotes = ['`', '"', "'"].map((quote) => quote + folder + quote);
  const plain = /[-_]/.test(folder) ? [folder] : [`${folder} folder`, `${folder} directory`];
  return [`${folder}/`, `./${folder}`, `}/${folder}`, ...inQuotes, ...plain];
}
