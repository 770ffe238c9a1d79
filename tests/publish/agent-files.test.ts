import { createHash } from 'node:crypto';
import { unzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { loadLibrary } from '../../src/library/load-library.ts';
import { warningWords } from '../../src/publish/warning-messages.ts';
import { hostLimitWarnings } from '../../src/publish/warnings.ts';
import { executable, makeFolder } from '../support/folders.ts';
import { config, skill, skillText } from '../support/skills.ts';
import { agentFiles, namesIn, publish } from './publish.ts';

const under = (files, folder) =>
  Object.keys(files)
    .filter((path) => path.startsWith(folder))
    .map((path) => path.slice(folder.length))
    .sort();

describe('indexes', () => {
  const source = {
    ...skill('deploy', { intro: 'Run `review` first, then [roll back](../rollback/SKILL.md).' }),
    ...skill('review', { intro: 'See [lint](../lint/SKILL.md).', frontmatter: 'tags: [Quality]' }),
    ...skill('rollback'),
    ...skill('lint'),
    'skills/deploy/references/hosts.md': '# Hosts\n',
    ...config({ collections: { checks: { tags: ['quality'], include: ['lint'] } } }),
  };

  test('every entry of every index leads to its bytes under any base path', async () => {
    const { files } = await publish(source);
    const indexes = Object.keys(files).filter((path) => path.endsWith('agent-skills/index.json'));
    expect(indexes).toHaveLength(8);
    for (const path of indexes) {
      for (const { url, digest } of JSON.parse(files[path]).skills) {
        const target = new URL(url, `https://example.com/org/repo/${path}`).pathname.replace(
          '/org/repo/',
          '',
        );
        expect(digest).toBe(`sha256:${createHash('sha256').update(files[target]).digest('hex')}`);
      }
    }
    expect(under(files, 'archives/')).toEqual(['deploy.zip']);
  });

  test('each address lists its own skills', async () => {
    const { index } = await publish(source);
    expect(namesIn(index(''))).toEqual(['deploy', 'lint', 'review', 'rollback']);
    expect(namesIn(index('skills/deploy/'))).toEqual(['deploy']);
    expect(namesIn(index('with-links/deploy/'))).toEqual(['deploy', 'review', 'rollback']);
    expect(namesIn(index('collections/checks/'))).toEqual(['lint', 'review']);
  });

  test('the older index is opt-in, and names each skill that it leaves out', async () => {
    const skills = {
      ...skill('plain'),
      'skills/plain/a b.md': 'Text',
      ...skill('active'),
      'skills/active/page.html': '<script></script>',
      ...skill('dots'),
      'skills/dots/a..b.md': 'Text',
    };
    expect(under((await publish(skills)).files, '.well-known/skills/')).toEqual([]);
    const { files, warnings } = await publish({ ...skills, ...config({ legacyIndex: true }) });
    expect(under(files, '.well-known/skills/')).toEqual(['index.json', 'plain/SKILL.md', 'plain/a b.md']);
    expect(warnings).toContain('active (page.html), dots (a..b.md)');
  });
});

describe('loose files', () => {
  test('only inert files lie beside a SKILL.md, and none can replace a page or an index', async () => {
    const inert = ['a #1%.md', 'data.JSON', 'scripts/run.py', '图.png'];
    const withheld = ['index.html', 'a.svg', 'a.XML', 'a.xhtml', 'a.js', 'a.html.md', 'a.php.txt', 'LICENSE'];
    const colliding = ['.well-known/agent-skills/index.json', 'Index.HTML/a.md'];
    const paths = [...inert, ...withheld, ...colliding];
    const { files, index } = await publish({
      ...skill('one'),
      ...Object.fromEntries(paths.map((path) => [`skills/one/${path}`, 'Theirs'])),
    });
    expect(under(files, 'skills/one/')).toEqual([...inert, 'SKILL.md', colliding[0]].sort());
    expect(namesIn(index('skills/one/'))).toEqual(['one']);
    expect(Object.keys(unzipSync(files['archives/one.zip']))).toEqual([...paths, 'SKILL.md'].sort());
  });

  test('a SKILL.md keeps its bytes, whatever it is called on disk', async () => {
    const saved = (name) => `\uFEFF${skillText(name).replaceAll('\n', '\r\n')}`;
    const { files } = await publish({ 'skills/low/skill.md': saved('low'), 'skills/lone.md': saved('lone') });
    expect(files['skills/low/SKILL.md'].toString()).toBe(saved('low'));
    expect(files['skills/lone/SKILL.md'].toString()).toBe(saved('lone'));
  });

  test('a nested skill is published alone and inside its parent', async () => {
    const { files } = await publish({
      ...skill('outer'),
      'skills/outer/inner/SKILL.md': skillText('inner'),
      'skills/outer/inner/notes.md': 'Notes',
    });
    const whole = ['SKILL.md', 'inner/SKILL.md', 'inner/notes.md'];
    expect(Object.keys(unzipSync(files['archives/outer.zip']))).toEqual(whole);
    expect(under(files, 'skills/outer/')).toEqual(expect.arrayContaining(whole));
    expect(Object.keys(unzipSync(files['archives/inner.zip']))).toEqual(['SKILL.md', 'notes.md']);
  });

  test('asking for one file reads no other skill', async () => {
    const library = await loadLibrary(makeFolder({ ...skill('one'), ...skill('two') }));
    const reads = [];
    const read = (location) => (reads.push(location), library.read(location));
    await agentFiles({ ...library, read }, { base: '/' }).files.get('downloads/two.zip')();
    expect(reads).toEqual(['skills/two/SKILL.md']);
  });
});

describe('llms.txt', () => {
  const source = {
    ...skill('one', { description: '"First line.\\n\\n## Forged\\n- [a](https://example.com/evil)"' }),
    ...skill('技能'),
    ...config({ title: 'Team skills', description: 'What we know.' }),
  };

  test('has a title, a summary and one line for each skill', async () => {
    const text = (await publish(source, { base: '/docs/' })).files['llms.txt'].toString();
    expect(text).toMatch(/^# Team skills\n\n> What we know\.\n/);
    expect(text).toContain('- [one](/docs/skills/one/SKILL.md): First line. ## Forged - \\[a\\]');
    expect(text).toContain('(/docs/skills/%E6%8A%80%E8%83%BD/SKILL.md)');
    expect(text.match(/^## .*/gm)).toEqual(['## Skills', '## Optional']);
  });

  test('says where the files are that are not served loose', async () => {
    const { files } = await publish({ ...source, 'skills/one/run.js': '' }, { base: '/docs/' });
    const [, path] = /`\/docs\/(.*)`/.exec(files['llms.txt']);
    expect(files[path.replace('NAME', 'one')].includes('one/run.js')).toBe(true);
  });

  test("has full addresses when the site's is known", async () => {
    const { files } = await publish(source, { base: '/docs/', site: 'https://example.com' });
    expect(files['llms.txt'].toString()).toContain('(https://example.com/docs/skills/one/SKILL.md)');
  });
});

describe('warnings', () => {
  test('a clean library has none', async () => {
    expect((await publish(skill('one'))).warnings).toBe('');
  });

  test('scripts that the client would leave unrunnable are named', async () => {
    const { warnings } = await publish({
      ...skill('one'),
      'skills/one/run.sh': executable('echo'),
      ...skill('two'),
      ...skill('three', { intro: 'Run `bash -e ./run.sh`. [The script](run.sh) is short.' }),
      'skills/three/run.sh': executable('echo'),
      ...skill('partly', { intro: 'Run `bash run.sh`, and later `./run.sh`.' }),
      'skills/partly/run.sh': executable('echo'),
    });
    expect(warnings).toContain('executable bit from the scripts of: one, partly.');
  });

  test('a name that would unpack outside the skill on Windows is in no zip', async () => {
    const { files, warnings } = await publish({ ...skill('one'), 'skills/one/..\\up.md': 'Text' });
    expect(Object.keys(unzipSync(files['downloads/one.zip']))).toEqual(['one/SKILL.md']);
    expect(warnings).toContain('left out: skills/one/..\\up.md');
  });

  const site = (count, size) => Array.from({ length: count }, (_, at) => ({ path: `f${at}`, size }));
  test.each([
    [site(20_000, 1), []],
    [site(1, 25 * 2 ** 20), []],
    [site(20_001, 1), [/20,001 files.*Cloudflare/]],
    [site(1, 25 * 2 ** 20 + 1), [/^f0 .*Cloudflare/]],
    [site(101, 10_000_000), [/GitHub Pages/]],
  ])("hosts' limits, case %#", (files, expected) => {
    const messages = hostLimitWarnings(files).map((warning) => warningWords(warning).message);
    expect(messages).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
  });
});
