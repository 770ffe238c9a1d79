import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { load } from '../library/load.ts';
import { mcpOutputs } from '../privacy/outputs.ts';
import { commitAll, skillsite } from '../support/command.ts';
import { makeFolder } from '../support/folders.ts';
import { buildSite, deadLinks, linksIn } from '../support/site.ts';
import { installWithClient, plainHost } from '../support/skills-client.ts';
import { config, skill, skillText } from '../support/skills.ts';

const setupIn = (plugin, frontmatter) => ({
  [`plugins/${plugin}/.claude-plugin/plugin.json`]: JSON.stringify({ name: plugin }),
  [`plugins/${plugin}/skills/setup/SKILL.md`]: skillText('setup', { intro: `${plugin}word`, frontmatter }),
});
const slugsOf = async (...args) => (await load(...args)).skills.map(({ slug }) => slug).sort();

test('a slug never passes to another skill', async () => {
  const both = { ...setupIn('mail'), ...setupIn('chat') };
  expect(await slugsOf(setupIn('mail'))).toEqual(['setup']);
  expect(await slugsOf({ ...both, ...skill('setup'), ...skill('mail-setup') })).toEqual([
    'chat--setup',
    'library--setup',
    'mail--setup',
    'mail-setup',
  ]);
  expect(await slugsOf({ ...both, ...setupIn('mail', 'internal: true') })).toContain('chat--setup');
  expect(await slugsOf(setupIn('chat'), { retired: { 'mail--setup': {} } })).toEqual(['chat--setup']);
});

test('the bare address offers the choice and installs nothing, and each skill installs from its own', async () => {
  const site = await buildSite({ ...setupIn('mail'), ...setupIn('chat'), ...config({ legacyIndex: true }) });
  expect(linksIn(site.page('skills/setup/'), 'ul.rows')).toEqual({
    'chat:setup': '/skills/chat--setup/',
    'mail:setup': '/skills/mail--setup/',
  });
  expect(existsSync(join(site.out, 'skills/setup/SKILL.md'))).toBe(false);
  expect(site.read('.well-known/skills/mail-setup/SKILL.md')).toContain('mailword');
  expect(deadLinks(site.out)).toEqual([]);

  const host = await plainHost(site.out);
  onTestFinished(() => void host.close());
  expect((await installWithClient(`${host.url}skills/setup/`)).names).toEqual([]);
  const { files } = await installWithClient(`${host.url}skills/mail--setup/`);
  expect(String(files['setup/SKILL.md'])).toContain('mailword');
  expect((await installWithClient(host.url)).names).toEqual(['chat-setup', 'mail-setup']);

  const answers = Object.fromEntries(await mcpOutputs(site.library, []));
  expect(answers['skill://chat/setup/SKILL.md']).toContain('chatword');
});

test('a change that removes one of two namesakes is told to retire its address', async () => {
  const library = makeFolder({ ...setupIn('mail'), ...setupIn('chat') });
  commitAll(library);
  rmSync(join(library, 'plugins/mail'), { recursive: true });
  expect((await skillsite(library, ['validate', '--since', 'HEAD'])).stdout).toContain('"mail--setup": {}');
});
