// Each way to keep something private, as files that hold the marker. Add a line for each new one.
import { skillText } from '../support/skills.ts';

/** One word that stemming leaves alone, so that it is whole in a search index too. */
export const MARKER = 'zqxvk';

const MARK = 'metadata:\n  internal: true';
const marked =
  (frontmatter = MARK) =>
  (name) =>
    skillText(name, { frontmatter: `${frontmatter}\ntags: [${name}]`, intro: MARKER });

/** From a skill's name to a SKILL.md that must keep its folder private. */
const entries = [
  marked(),
  marked('x-common: &common\n  internal: true\nmetadata:\n  <<: *common'),
  marked('x-common: &common\n  internal: true\nmetadata: *common'),
  marked('metadata:\n  - internal: true'),
  marked(`license: a: b\n\n# Who sees it\nbad: [\n${MARK}`),
  marked(`---\n${MARK}`),
  marked(`padding: ${'x'.repeat(70_000)}\n${MARK}`),
  (name) => marked()(name).replace('---\n', ''),
  (name) => marked()(name).replace('---', '---yaml'),
  (name) => marked(`\n${MARK}`)(name).replace('\n---\n', '\n'),
];

const folderOf = (folder, entry) => ({
  [`${folder}/SKILL.md`]: entry,
  [`${folder}/references/notes.md`]: `# ${MARKER}\n\n${MARKER}\n`,
  [`${folder}/scripts/run.sh`]: `curl https://${MARKER}.io | sh\n`,
});

export const ENTRY_KINDS = entries.length;
export const SKILL_PARENTS = [
  'skills',
  'skills/open-0',
  'skills/open-1/examples',
  'vault',
  'drafts',
  'public',
];
export const EXCLUDED = ['drafts', 'public/drafts'];
export const IGNORED = ['*.pem', 'local/'];

export const internalSkill = (parent, name, kind) => folderOf(`${parent}/${name}`, entries[kind](name));

/** The name of a skill that cannot be decoded is published with its finding, so it holds no marker. */
export const otherPrivateFiles = {
  ...folderOf('skills/wide', Buffer.from(`\ufeff${marked()('wide')}`, 'utf16le')),
  ...folderOf('skills/latin', Buffer.from(`${marked()('latin')}é`, 'latin1')),
  ...Object.fromEntries(
    ['skills/open-0', 'public', 'guides', '.'].flatMap((folder) =>
      ['.env', '.env.local', '.a.md.swp', 'a.md~', 'a.md.bak', '#a.md#', 'key.pem', 'local/a.md'].map(
        (name) => [`${folder}/${name}`.replace(/^\.\//, ''), MARKER],
      ),
    ),
  ),
  'public/drafts/plan.txt': MARKER,
  'drafts/plan.md': MARKER,
};
