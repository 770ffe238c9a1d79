// Each way to keep something private, as files that hold the marker. Add a line for each new one.
import { symlink } from '../support/folders.ts';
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
  marked('metadata:\n  internal: true,'),
  marked('metadata:\n  internal: “true”'),
  marked('Internal: team only'),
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
  [`${folder}/inner-${MARKER}/SKILL.md`]: skillText(`inner-${MARKER}`),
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
export const EXCLUDED = ['drafts', '*.csv'];
export const IGNORED = ['*.log', 'local/', `mine-${MARKER}`];

export const internalSkill = (parent, name, kind) => folderOf(`${parent}/${name}`, entries[kind](name));

export const KEY = `ghp_${MARKER}k3J9vQ2mX7pLr4T8wY6nB1cF5hD0gSa`;
const PRIVATE_NAMES =
  `.env .env.local prod.env .envrc .npmrc .netrc id_rsa key.pem .aws/config .claude/settings.local.json
  CLAUDE.local.md .a.md.swp a.md~ a.md.bak #a.md# run.log local/a.md people.csv node_modules/a/index.js
  __pycache__/a.pyc .venv/pyvenv.cfg venv/bin/activate .history/a.md .idea/workspace.xml`.split(/\s+/);
const WITH_KEYS = {
  'key.sh': `TOKEN=${KEY}`,
  'key.md': `# ${MARKER}\n\n${KEY}`,
  'key.ps1': Buffer.from(`\ufeff$token = "${KEY}"`, 'utf16le'),
  'key.db': `\0\0 ${KEY} \0`,
};

const json = JSON.stringify;
const server = { url: `https://ci:${MARKER}@example.com/?token=${MARKER}`, headers: { 'X-Team': MARKER } };
const servers = {
  web: server,
  local: {
    command: 'run',
    args: ['--header', `Authorization: Bearer ${MARKER}`],
    env: { API_TOKEN: MARKER },
  },
};
export const pluginIn = (folder, name, more = {}) => ({
  [`${folder}/.claude-plugin/plugin.json`]: json({ name, ...more }),
  [`${folder}/README.md`]: name,
  [`${folder}/commands/go.md`]: `---\ndescription: ${name}\n---\n`,
});

/** Each part has some of: `files`, `untracked` files, marketplace `entries` and keys of the `config`. */
export const PARTS = [
  ...['skills/open-0', 'plugins/kit', 'public', 'guides', '.'].flatMap((folder) => [
    { files: Object.fromEntries(PRIVATE_NAMES.map((name) => [`${folder}/${name}`, MARKER])) },
    {
      files: Object.fromEntries(Object.entries(WITH_KEYS).map(([name, text]) => [`${folder}/${name}`, text])),
    },
  ]),
  { files: folderOf(`skills/wide-${MARKER}`, Buffer.from(`\ufeff${marked()('wide')}`, 'utf16le')) },
  { files: folderOf(`skills/latin-${MARKER}`, Buffer.from(`${marked()('latin')}é`, 'latin1')) },
  { files: { 'skills/keyed/SKILL.md': skillText('keyed', { intro: KEY }), 'skills/keyed/a.md': MARKER } },
  { files: { 'public/drafts/plan.txt': MARKER, 'drafts/plan.md': MARKER } },
  { files: { [`server/${MARKER}.py`]: `print("${MARKER}")`, 'planning/roadmap.md': MARKER } },
  { files: { 'hooks/use-user.ts': `import '../server'; // ${MARKER}`, 'commands/root.go': MARKER } },
  { files: { 'skills/open-1/mcp.json': json(servers) } },
  {
    files: {
      ...internalSkill('skills', `told-${MARKER}`, 0),
      'README.md': `# Team\n\n| Skill |\n|---|\n| open-1 |\n| [Told](skills/told-${MARKER}) |\n`,
      'plugins/kit/README.md': `# Kit\n\n## told-${MARKER}\n\n${MARKER}\n`,
      'plugins/kit/.claude-plugin/plugin.json': json({
        name: 'kit',
        description: `A kit. It goes with Told ${MARKER}.`,
        keywords: [`told-${MARKER}`],
      }),
    },
  },
  {
    files: {
      'skills-lock.json': json({ skills: { [`linked-${MARKER}`]: { source: 'a/b' } } }),
      [`.agents/skills/linked-${MARKER}/SKILL.md`]: skillText(`linked-${MARKER}`),
      [`skills/linked-${MARKER}`]: symlink(`../.agents/skills/linked-${MARKER}`),
    },
  },
  {
    untracked: {
      [`plugins/kit/${MARKER}.txt`]: MARKER,
      'plugins/kit/commands/new.md': MARKER,
      'hooks/a.sh': MARKER,
    },
  },
  { files: { 'plugins/kit/.mcp.json': json({ mcpServers: servers }), '.mcp.json': json(servers) } },
  { files: { 'docs/skillsite-build.json': '{}', [`docs/skills/${MARKER}/SKILL.md`]: skillText(MARKER) } },
  {
    files: {
      ...pluginIn(`plugins/pay-${MARKER}`, `pay-${MARKER}`),
      ...internalSkill(`plugins/pay-${MARKER}/skills`, 'pay', 0),
    },
    entries: [{ name: `pay-${MARKER}`, source: `./plugins/pay-${MARKER}`, description: MARKER }],
  },
  {
    files: {
      ...pluginIn(`plugins/own-${MARKER}`, `own-${MARKER}`),
      [`plugins/own-${MARKER}/skills/mine-${MARKER}/SKILL.md`]: skillText(`mine-${MARKER}`),
    },
  },
  {
    files: { [`skills/mine-${MARKER}/SKILL.md`]: skillText(`mine-${MARKER}`) },
    entries: [{ name: 'some', source: './', skills: ['./skills/open-1', `./skills/mine-${MARKER}`] }],
  },
  {
    entries: [
      { name: 'far', source: { source: 'archive', ...server }, mcpServers: servers, homepage: server.url },
      { name: 'near', source: { source: 'url', url: `file:///home/${MARKER}/near` } },
    ],
  },
  {
    config: {
      repository: `https://ci:${MARKER}@example.com/a/b`,
      nav: [{ label: 'A', href: `https://${MARKER}@example.com` }],
    },
  },
  {
    files: internalSkill('skills', 'bonus', 0),
    config: {
      retired: { [`was-a-${MARKER}`]: { replacedBy: 'bonus', reason: MARKER } },
      collections: { [`only-${MARKER}`]: { include: ['bonus'], title: MARKER } },
    },
  },
];
