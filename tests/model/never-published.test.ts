import { expect, test } from 'vitest';
import { isNeverPublished } from '../../src/model/never-published.ts';
import { shownPatch } from '../../src/pins/patch-text.ts';

test.each(
  `.env .envrc .ENV.local .env/key .DS_Store .git/config node_modules/a.js .SKILL.md.swp .SKILL.md.swn a.md.swo .a.kate-swp
  SKILL.md~ .a.un~ a.md.bak a.md.orig #SKILL.md# .#SKILL.md a.md.save a.md.save.2 ~$report.docx .~lock.a.odt#
  a.md___jb_tmp___ .goutputstream-AB12`.split(/\s+/),
)('%s is never published', (name) => {
  expect([name, `references/${name}`].map(isNeverPublished)).toEqual([true, true]);
});

test.each(['.env.example', 'movie.swf', 'backup.md', 'save.py', 'C#.md', '#1.md', 'a~b.md', '.gitignore'])(
  '%s is published',
  (name) => expect(isNeverPublished(`references/${name}`)).toBe(false),
);

test('a stored patch is shown without them', () => {
  const part = (path, quote = '') =>
    `diff --git ${quote}a/${path}${quote} ${quote}b/${path}${quote}\n@@ -0,0 +1 @@\n+diff --git a/x b/x\n+text\n`;
  const patch = part('.env') + part('.env.example') + part('a \\"b\\".md~', '"') + part('SKILL.md');
  expect(shownPatch(Buffer.from(patch))).toBe(part('.env.example') + part('SKILL.md'));
});
