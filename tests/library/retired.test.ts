import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { memorySource } from '../../src/files/memory-source.ts';
import { loadLibrary } from '../../src/library/load-library.ts';
import { followRetired } from '../../src/model/retired.ts';
import { publishedLibrary } from '../../src/library/published/published-library.ts';
import { config, skill } from '../support/skills.ts';

const load = (files) =>
  loadLibrary(
    memorySource(
      'library',
      new Map(
        Object.entries({ ...skill('deploy'), ...files }).map(([path, text]) => [
          path,
          { bytes: Buffer.from(text), executable: false },
        ]),
      ),
    ),
  );

test('retired names come from the config and from retired.json, and the config wins', async () => {
  const rows = ['fax', { name: 'ship', replacedBy: 'other' }, { name: 'push', replacedBy: null, since: 2 }];
  const { retired } = await load({
    ...config({ retired: { ship: { replacedBy: 'deploy', reason: 'Clearer.' } } }),
    'retired.json': `\uFEFF${JSON.stringify({ _comment: 'Ours', retired: rows })}\r\n`,
  });
  expect(retired).toEqual([
    { name: 'fax', location: 'retired.json' },
    { name: 'push', location: 'retired.json' },
    { name: 'ship', replacedBy: 'deploy', reason: 'Clearer.', location: 'skillsite.config.json' },
  ]);
});

test('an old name that could not be an address is refused', async () => {
  await expect(load(config({ retired: { '../x': {} } }))).rejects.toThrow("expected a skill's name");
});

test('a published library has no old name of an internal skill', async () => {
  const library = await load({
    ...skill('secret', { frontmatter: 'metadata:\n  internal: true' }),
    ...config({ retired: { old: { replacedBy: 'secret' }, ship: { replacedBy: 'deploy' } } }),
  });
  expect(publishedLibrary(library).retired.map(({ replacedBy }) => replacedBy)).toEqual(['deploy']);
});

test.each([
  ['a', { kind: 'replaced', successor: 'live', chain: [{ name: 'a' }, { name: 'b' }] }],
  ['c', { kind: 'removed' }],
  ['d', { kind: 'loops', chain: [{ name: 'd' }, { name: 'e' }] }],
  ['f', { kind: 'leads-nowhere', missing: 'typo' }],
  ['live', undefined],
  ['unknown', undefined],
])('the chain from %s', (name, expected) => {
  const links = { a: 'b', b: 'live', c: undefined, d: 'e', e: 'd', f: 'typo', live: 'a' };
  const retired = Object.entries(links).map(([name, replacedBy]) => ({ name, replacedBy }));
  expect([followRetired(retired, name, (each) => each === 'live')]).toMatchObject([expected]);
});

test('any retired.json gives valid names or its fault, and never stops the library', async () => {
  const row = fc.oneof(fc.jsonValue(), fc.record({ name: fc.string(), replacedBy: fc.jsonValue() }));
  const json = fc.oneof(fc.jsonValue(), fc.record({ retired: fc.array(row, { maxLength: 2 }) }));
  await fc.assert(
    fc.asyncProperty(
      fc.oneof(
        fc.string(),
        json.map((value) => JSON.stringify(value)),
      ),
      async (text) => {
        const { retired, retiredFileFault } = await load({ 'retired.json': text });
        for (const { name } of retired) expect(name).toMatch(/^[\p{L}\p{N}-]+$/u);
        if (!retiredFileFault) expect(JSON.parse(text).retired.length).toBeGreaterThanOrEqual(retired.length);
        else expect(retiredFileFault).toContain('retired.json');
      },
    ),
  );
});
