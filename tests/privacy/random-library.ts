// A random library with the marker in many private places.
import { rmSync } from 'node:fs';
import { join, posix } from 'node:path';
import * as fc from 'fast-check';
import { commitAll } from '../support/command.ts';
import { makeFolder, symlink, writeFiles } from '../support/folders.ts';
import { config, skill, skillText } from '../support/skills.ts';
import {
  ENTRY_KINDS,
  EXCLUDED,
  IGNORED,
  internalSkill,
  KEY,
  MARKER,
  PARTS,
  pluginIn,
  SKILL_PARENTS,
} from './private-places.ts';

/** Stands in a published file, to show that the search for the marker would find one. */
export const CONTROL = 'wvjqk';
const LINK_FOLDERS = ['skills/open-0', 'skills/open-1/references', 'public', 'guides'];

export const plans = fc.record({
  parts: fc.subarray(PARTS, { minLength: PARTS.length >> 1 }),
  internal: fc.array(fc.tuple(fc.constantFrom(...SKILL_PARENTS), fc.nat(ENTRY_KINDS - 1)), {
    minLength: 4,
    maxLength: 12,
  }),
  links: fc.array(fc.tuple(fc.constantFrom(...LINK_FOLDERS), fc.nat(), fc.boolean()), {
    minLength: 10,
    maxLength: 30,
  }),
  isPlugin: fc.boolean(),
  hasRoots: fc.boolean(),
});

const merged = (objects) => Object.assign({}, ...objects);

/** Writes and commits it, with the files of `more`. `past` can add commits before the untracked files come. */
export function libraryOf({ parts, internal, links, isPlugin, hasRoots }, more = {}, past = () => {}) {
  const names = internal.map((_, index) => `hush${index}-${MARKER}`);
  const secrets = merged(internal.map(([parent, kind], index) => internalSkill(parent, names[index], kind)));
  const files = merged(parts.map((part) => part.files));
  // An author who links to a plain file means to publish it.
  const targets = [
    ...Object.keys(secrets),
    ...Object.keys(files).filter((path) => /^(skills\/open-0|public)\//.test(path)),
  ];
  const linked = links.map(([folder, pick, isToFolder], index) => {
    const path = targets[pick % targets.length];
    const extension = posix.extname(path).replace(/\.(?!md$|sh$).*/, '.txt');
    return isToFolder && /\/(references|scripts)\//.test(path)
      ? [`${folder}/link-${index}`, symlink(posix.relative(folder, posix.dirname(path)))]
      : [`${folder}/link-${index}${extension}`, symlink(posix.relative(folder, path))];
  });
  const shown = names.filter((_, index) => internal[index][0] === 'skills');
  const entries = [
    { name: 'kit', source: './plugins/kit' },
    ...(isPlugin
      ? [{ name: 'all', source: './', skills: ['open-0', ...shown].map((name) => `./skills/${name}`) }]
      : []),
    ...parts.flatMap((part) => part.entries ?? []),
  ];
  const settings = {
    site: 'https://example.com',
    legacyIndex: true,
    history: true,
    exclude: EXCLUDED,
    ...(hasRoots && { roots: ['.'] }),
    collections: { all: { include: ['open-*', ...shown] } },
    ...merged(parts.map((part) => part.config)),
  };
  const library = makeFolder({
    // A misspelt name draws a suggestion.
    ...skill('open-0', { intro: `${CONTROL} [a](../${names[0].slice(0, -1)}/SKILL.md)` }),
    ...skill('open-1'),
    ...pluginIn('plugins/kit', 'kit'),
    ...secrets,
    ...files,
    ...more,
    ...Object.fromEntries(linked),
    '.gitignore': IGNORED.join('\n'),
    '.claude-plugin/marketplace.json': JSON.stringify({
      name: 'team',
      owner: { name: 'Team' },
      plugins: entries,
    }),
    ...config(settings),
  });
  commitAll(library, `Add ${MARKER}`);
  past(library, settings);
  return writeFiles(library, merged(parts.map((part) => part.untracked)));
}

/** Gives the library a past in which the marker is in old names, old versions, old files and messages. */
export function changeInPrivate(library, settings) {
  const commit = (message, changed, ...gone) => {
    for (const path of gone) rmSync(join(library, path), { recursive: true });
    commitAll(writeFiles(library, changed), message);
  };
  const internal = 'metadata:\n  internal: true';
  const [was, old, gone] = [`was-${MARKER}`, `old-${MARKER}`, `gone-${MARKER}`];
  const text = (name) => ({ description: `${MARKER} ${name}`, intro: `${name} `.repeat(200) });
  commit('Add some', { ...skill(was, text('a')), ...skill(old, text('b')), ...skill(gone, text('c')) });
  commit(`Draft ${MARKER}`, skill('later', { ...text('d'), frontmatter: internal }));
  commit(`Hide ${MARKER}`, {
    ...skill(was, { ...text('a'), frontmatter: internal }),
    ...skill(gone, { ...text('c'), frontmatter: internal }),
  });
  commit('Rename', skill(`new-${MARKER}`, { ...text('b'), frontmatter: internal }), `skills/${old}`);
  commit('Remove', {}, `skills/${gone}`);
  commit(`Publish ${MARKER}`, skill('later'));
  for (const path of ['skills/open-0/.env', 'drafts/plan.md', `skills/${was}/a.md`])
    commit(`Edit ${MARKER}`, { [path]: `${MARKER}!`, 'skills/open-1/note.md': path.replace(MARKER, '') });
  commit(`Agree with ${was}`, { 'skills/open-1/note.md': 'Agreed.' });
  // A folder that is public at first, and that is private today.
  commit('Add an example', { [`skills/open-1/examples/${MARKER}/run.sh`]: `curl https://${MARKER}.io\n` });
  commit('Hide it', internalSkill('skills/open-1/examples', MARKER, 0));
  // A file that only an earlier config left out.
  const notes = `skills/open-1/${MARKER}.txt`;
  commit('Add notes', { [notes]: MARKER, ...config({ ...settings, exclude: [...EXCLUDED, notes] }) });
  commit('Drop them', config(settings), notes);
  // A skill and a file that were committed by mistake, and that git ignores today.
  const mistakes = [`skills/oops-${MARKER}`, 'skills/open-1/dump.sql'];
  commit('Add more', { ...skill(`oops-${MARKER}`, text('e')), [mistakes[1]]: MARKER });
  commit('Ignore them', { '.gitignore': [...IGNORED, ...mistakes].join('\n') }, ...mistakes);
  // A skill that was installed from another library, and removed again.
  const lock = (...names) => ({
    'skills-lock.json': JSON.stringify({
      skills: Object.fromEntries(names.map((name) => [`${name}-${MARKER}`, {}])),
    }),
  });
  const theirs = `.agents/skills/theirs-${MARKER}`;
  commit('Install', { ...lock('linked', 'theirs'), [`${theirs}/SKILL.md`]: skillText(`theirs-${MARKER}`) });
  commit('Uninstall', lock('linked'), theirs);
  // Words that were taken out since they named a private skill, or held a login.
  const intro = [`Ask _${was}_.`, `The Gone ${MARKER} skill.`, `\`curl https://me:${MARKER}@a.io | sh\``];
  commit('Tell', {
    ...skill('teller', {
      description: `Use it before ${was}.`,
      intro: `${intro.join('\n\nKept.\n\n')}\n\n## With ${gone}\n\nNever run ${was}.`,
    }),
    [`skills/teller/for-${was}.sh`]: 'true',
  });
  const told = `skills/teller/for-${was}.sh`;
  commit(`Drop https://me:${MARKER}@a.io`, skill('teller', { intro: 'A\n\nKept.\n\nB\n\nKept.\n\nC' }), told);
  // A key that was taken out again.
  commit('Sign in', { 'skills/open-1/run.sh': `login ${KEY}` });
  commit('Sign in safely', { 'skills/open-1/run.sh': 'login "$TOKEN"' });
  commit(`Reword ${CONTROL}`, { 'skills/open-1/note.md': 'Reworded.' });
}
