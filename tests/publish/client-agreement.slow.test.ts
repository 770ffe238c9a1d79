import { createHash } from 'node:crypto';
import { expect, onTestFinished, test } from 'vitest';
import { ContentCache } from '../../src/cache/content-cache.ts';
import { packSkill } from '../../src/publish/packed-skill.ts';
import { makeFolder } from '../support/folders.ts';
import { installWithClient, plainHost } from '../support/skills-client.ts';
import { config, skill, skillText } from '../support/skills.ts';
import { namesIn, publish } from './publish.ts';

async function installFrom(files) {
  const host = await plainHost(makeFolder(files));
  onTestFinished(host.close);
  return installWithClient(host.url);
}

const edited = (name, edit) => ({ [`skills/${name}/SKILL.md`]: edit(skillText(name)) });
const withFiles = (name, count) => ({
  ...skill(name),
  ...Object.fromEntries(Array.from({ length: count - 1 }, (_, at) => [`skills/${name}/${at}.txt`, 'x'])),
});

const accepted = {
  ...edited('crlf', (text) => text.replaceAll('\n', '\r\n')),
  ...edited('bom', (text) => `\uFEFF${text}`),
  ...edited('closing-space', (text) => text.replace('\n---\n', '\n--- \n')),
  ...edited('odd-name', (text) => text.replace('name: odd-name', 'name: Odd / Name')),
  ...skill('emoji', { description: '🙂'.repeat(1000) }),
  ...skill('long-description', { description: 'word '.repeat(300) }),
  ...withFiles('thousand-files', 1000),
};
const dropped = {
  ...edited('opening-space', (text) => text.replace('---\n', '--- \n')),
  ...edited('comment-first', (text) => `<!-- a -->\n${text}`),
  ...edited('no-name', (text) => text.replace('name: no-name\n', '')),
  ...edited('no-description', (text) => text.replace(/description.*\n/, '')),
  ...skill('colon', { description: 'Use when: asked' }),
  ...skill('twice', { frontmatter: 'name: twice' }),
  ...skill('12306'),
  ...skill('技能'),
  ...withFiles('more-files', 1001),
  ...skill('drive'),
  'skills/drive/c:notes.md': 'Text',
  ...skill('heavy'),
  'skills/heavy/a.bin': Buffer.alloc(25 * 2 ** 20),
  'skills/heavy/b.bin': Buffer.alloc(25 * 2 ** 20),
};
/** It cannot be decoded, so it may be internal. */
const withheld = edited('utf-16', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'));
const namesOf = (files) => [...new Set(Object.keys(files).map((path) => path.split('/')[1]))].sort();

test('the client installs every skill that the index lists', async () => {
  const { files, index, warnings } = await publish(accepted);
  expect(namesIn(index(''))).toEqual(namesOf(accepted));
  expect(warnings).toBe('');
  expect((await installFrom(files)).names).toEqual(namesOf(accepted));
});

test('each skill that the build leaves out is one that the client drops in silence', async () => {
  const { library, files, index, warnings } = await publish({ ...dropped, ...withheld, ...skill('sound') });
  expect(namesIn(index(''))).toEqual(['sound']);
  expect(warnings).toContain('are left out: skills/utf-16/SKILL.md');
  for (const name of namesOf(dropped)) {
    expect(warnings).toContain(`cannot install ${name},`);
    expect(files).toHaveProperty([`downloads/${name}.zip`]);
  }

  const everything = { ...index(''), skills: [] };
  const site = {};
  for (const each of library.skills) {
    const { type, path, bytes } = packSkill(library, each).artifact;
    site[path] = await bytes.value(new ContentCache());
    const digest = `sha256:${createHash('sha256').update(site[path]).digest('hex')}`;
    everything.skills.push({ name: each.slug, description: 'Any', type, url: `/${path}`, digest });
  }
  site['.well-known/agent-skills/index.json'] = JSON.stringify(everything);
  expect((await installFrom(site)).names).toEqual(['sound']);
});

test('the older index installs on its own', async () => {
  const source = { ...skill('one'), 'skills/one/references/a b.md': 'Text', ...skill('two') };
  const { files } = await publish({
    ...source,
    'skills/two/c#.md': 'Text',
    ...config({ legacyIndex: true }),
  });
  const legacy = Object.entries(files).filter(([path]) => path.startsWith('.well-known/skills/'));
  expect((await installFrom(Object.fromEntries(legacy))).files).toEqual({
    'one/SKILL.md': Buffer.from(skillText('one')),
    'one/references/a b.md': Buffer.from('Text'),
  });
});
