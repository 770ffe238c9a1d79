import { zipSync } from 'fflate';
import * as fc from 'fast-check';
import { parse } from 'jsonc-parser';
import { describe, expect, test } from 'vitest';
import { archiveSource } from '../../src/files/archive-source.ts';
import { isSafePath } from '../../src/files/safe-path.ts';
import { SkillsiteError } from '../../src/model/errors.ts';
import { withoutCredentials } from '../../src/pins/credentials.ts';
import { fingerprint, sameContent } from '../../src/pins/fingerprint.ts';
import { lockedLocations } from '../../src/pins/drift.ts';
import { formatLock, parseLock } from '../../src/pins/lock.ts';
import { parseManifest } from '../../src/pins/manifest.ts';
import { editManifest, removeFromManifest } from '../../src/sources/store/edit-manifest.ts';
import { makePatch, patchedFiles } from '../../src/vendoring/patch/patches.ts';
import { makeFolder } from '../support/folders.ts';
import { tarGz } from '../vendoring/servers.ts';

const source = {
  _comment: 'Why',
  name: 'Acme/skills',
  repo: 'Acme/skills',
  ref: 'a'.repeat(40),
  license: 'MIT',
  skills: ['pdf'],
};
const manifestText = (...sources) => JSON.stringify({ _comment: 'Ours', sources }, null, 2);
const file = (path, text = '') => fingerprint(path, { bytes: Buffer.from(text), executable: false });
const lockOf = (files) => [
  {
    slug: 'acme',
    origin: 'acme/skills',
    pin: source.ref,
    licenseFiles: [file('LICENSE')],
    skills: [{ name: 'pdf', from: 'pdf', files }],
  },
];
const textOf = (...pieces) => fc.array(fc.constantFrom(...pieces)).map((parts) => parts.join(''));

/** `original` with a few stretches replaced. */
const damaged = (original, insert) =>
  fc
    .array(fc.tuple(fc.nat(original.length), fc.nat(6), insert), { minLength: 1, maxLength: 3 })
    .map((edits) =>
      edits.reduce(
        (bytes, [at, cut, put]) =>
          Buffer.concat([bytes.subarray(0, at), Buffer.from(put), bytes.subarray(at + cut)]),
        Buffer.from(original),
      ),
    );
const jsonNoise = fc.oneof(fc.json(), fc.constantFrom('"', '../', '/', '-', '\\u0000', '\\\\', ',', '}', ''));

/** The result, or undefined after a refusal that a user can read. */
function attempt(read) {
  try {
    return read();
  } catch (error) {
    expect(error).toBeInstanceOf(SkillsiteError);
  }
}

describe('the manifest', () => {
  test('reads the same with a byte order mark, CRLF, comments and a trailing comma', () => {
    const clean = manifestText(source);
    const typed =
      `\uFEFF// Ours\n${clean.replace('"pdf"', '"pdf ",').replace(source.ref, source.ref.toUpperCase())}`.replaceAll(
        '\n',
        '\r\n',
      );
    expect(parseManifest(Buffer.from(typed))).toEqual(parseManifest(Buffer.from(clean)));
  });

  test.each([
    [[{ ...source, ref: 'main' }], /:8:7 sources.0.ref: .*"track"/],
    [[{ ...source, ref: undefined, rev: source.ref }], /Is "rev" meant to be "ref"/],
    [[{ ...source, url: 'https://example.com' }], /not both/],
    [[source, { ...source, name: 'acme skills' }], /already has the folder "acme-skills"/],
  ])('names the fault and its line: %#', (sources, words) => {
    expect(() => parseManifest(Buffer.from(manifestText(...sources)))).toThrow(words);
  });

  test('a syntax error quotes no password', () => {
    expect(() => parseManifest(Buffer.from('{"repo" "https://me:secret@example.com"}'))).toThrow(
      /colon expected at "\\"https:"/,
    );
  });

  test('a damaged one is refused clearly, or is still safe', async () => {
    await fc.assert(
      fc.property(damaged(manifestText(source), jsonNoise), (bytes) => {
        for (const { address, pin, skills } of attempt(() => parseManifest(bytes)) ?? []) {
          expect(`${address}\n${pin}`).toMatch(/^[^-][^]*\n[0-9a-f]{40}$/);
          expect(skills.join()).not.toMatch(/[/\\]/);
        }
      }),
    );
  });

  test('adding and removing skills keeps every comment, in any layout', async () => {
    const gap = fc.constantFrom('', ' ', '\n  ', '\r\n\t', ' /* note */ ', ' // note\n');
    const items = fc.array(fc.tuple(gap, gap, fc.boolean()), { minLength: 1, maxLength: 5 });
    await fc.assert(
      fc.property(items, fc.constantFrom('', ','), gap, (list, comma, last) => {
        const text = `{"skills": [${list.map(([left, right], index) => `${left}"s${index}"${right}`).join(',')}${comma}${last}]}`;
        const kept = list.flatMap(([, , goes], index) => (goes ? [] : [`s${index}`]));
        const edited = editManifest(
          removeFromManifest(text, ['skills'], (name) => !kept.includes(name)),
          ['skills', -1],
          'new',
        );
        const errors = [];
        expect(parse(edited, errors, { allowTrailingComma: true })).toEqual({ skills: [...kept, 'new'] });
        expect(errors).toEqual([]);
        expect(edited.split('note').length).toBe(text.split('note').length);
      }),
    );
  });
});

describe('the lock', () => {
  test('reads back as written, with a line for each file', async () => {
    await fc.assert(
      fc.property(fc.array(fc.string({ unit: 'grapheme', minLength: 1 }).filter(isSafePath)), (paths) => {
        const lock = lockOf(paths.map((path) => file(path, `${path}\r\n`)));
        const text = formatLock(lock);
        expect(parseLock(Buffer.from(text))).toEqual(lock);
        expect(text.split('\n').filter((line) => /^ *\{ "path": .* \},?$/s.test(line))).toHaveLength(
          paths.length + 1,
        );
      }),
    );
  });

  test('a damaged one is refused clearly, or names nothing outside upstream/', async () => {
    await fc.assert(
      fc.property(damaged(formatLock(lockOf([file('SKILL.md')])), jsonNoise), (bytes) => {
        for (const location of lockedLocations(attempt(() => parseLock(bytes)) ?? []).keys())
          expect(location).not.toMatch(/\/\.\.(\/|$)|\\|^(?!upstream\/)/);
      }),
    );
  });

  test('text is the same after either conversion of its line ends, and after no other change', async () => {
    await fc.assert(
      fc.property(textOf('a', ' ', '\n', '\r\n', '\r', 'é'), (text) => {
        for (const end of ['\n', '\r\n'])
          expect(sameContent(file('a', text), file('a', text.replace(/\r?\n/g, end)))).toBe(true);
        expect(sameContent(file('a', text), file('a', `${text}\n`))).toBe(false);
      }),
    );
  });
});

test('no password or token survives in an address that is shown', async () => {
  await fc.assert(
    fc.property(
      // With an @ and then a / it is a valid address of some other host.
      textOf('@', ':', '/', '?', '#', '%40', 'x', '1').filter((marks) => !/@.*\//.test(marks)),
      fc.constantFrom('https', 'ssh'),
      (marks, scheme) => {
        expect(
          withoutCredentials(`${scheme}://git:SECRET${marks}SECRET@example.com/a.git?token=SECRET`),
        ).not.toContain('SECRET');
      },
    ),
  );
  for (const address of [
    'git@example.com:a/b.git',
    'ssh://git@example.com:22/a',
    'https://example.com:8443/@scope/a.zip',
    'https://example.com/a@1.zip',
  ])
    expect(withoutCredentials(address)).toBe(address);
});

test.each([
  ['tar.gz', tarGz({ 'SKILL.md': 'Some text', 'a/b': 'More' })],
  ['zip', zipSync({ 'SKILL.md': Buffer.from('Some text'), 'a/b': Buffer.from('More') })],
])('a damaged %s is refused clearly, or gives sound files', async (_, archive) => {
  await fc.assert(
    fc.asyncProperty(damaged(archive, fc.uint8Array({ maxLength: 6 })), async (bytes) => {
      const tree = await archiveSource('a', bytes).catch((error) => {
        expect(error).toBeInstanceOf(SkillsiteError);
      });
      for (const path of tree?.files.keys() ?? [])
        expect(['Some text', 'More']).toContain(String(await tree.read(path)));
    }),
  );
});

test('a patch makes the edited files from the original ones', async () => {
  const scratch = makeFolder();
  const content = fc.record(
    {
      bytes: textOf('a', '\n', '-- ', '+', '\0', 'é', '\t').map((text) => Buffer.from(text)),
      executable: fc.boolean(),
    },
    { noNullPrototype: true },
  );
  const files = fc
    .dictionary(fc.constantFrom('a', 'b c', 'd/"e"', '技能.md', '.gitattributes'), content)
    .map((entries) => new Map(Object.entries(entries)));
  await fc.assert(
    fc.asyncProperty(files, files, async (original, edited) => {
      const patch = await makePatch(scratch, original, edited);
      expect(patch.length > 0 ? await patchedFiles(scratch, original, patch) : original).toEqual(edited);
    }),
    { numRuns: Math.ceil(fc.readConfigureGlobal().numRuns / 8) },
  );
});
