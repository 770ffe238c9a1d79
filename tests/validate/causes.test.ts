import pc from 'picocolors';
import { expect, test } from 'vitest';
import { jobSummary } from '../../src/validate/reporters/job-summary.ts';
import { terminalReport } from '../../src/validate/reporters/terminal.ts';
import { validate } from '../../src/validate/validate.ts';
import { load } from '../library/load.ts';
import { skill } from '../support/skills.ts';

const links = (count, to) => Array.from({ length: count }, (_, at) => `- [Page](${to(at)})`).join('\n');

async function reportsOn(files) {
  const library = await load(files);
  const diagnostics = validate(library).filter(({ rule }) => rule === 'link-broken');
  const text = terminalReport(library, diagnostics, { colors: pc.createColors(false) });
  const rows = jobSummary({ diagnostics, skills: 1, prefix: '' }).match(/^\| error.*/gm);
  return { diagnostics, text, rows, items: text.match(/ error link-broken/g) };
}

test('a flood is one item with its count, and hides no other fault of the file or the skill', async () => {
  const { diagnostics, text, rows, items } = await reportsOn({
    ...skill('api', { intro: '[Home](/home)' }),
    'skills/api/references/a.md': `${links(300, (at) => `/docs/${at}`)}\n\n[Hosts](lost.md)`,
    'skills/api/references/b.md': links(200, (at) => `/api/${at}`),
  });
  expect([diagnostics.length, items.length, rows.length]).toEqual([502, 3, 3]);
  for (const report of [text, rows.join()])
    expect(report).toMatch(/"\/home".*There are 500 like this.*a\.md:2.*"lost\.md"/s);
  expect(text).toContain('502 errors');
});

test('one missing file is one item however many skills link to it, and a few different ones are not', async () => {
  const each = (intro) => Object.assign({}, ...['a', 'b', 'c'].map((name) => skill(name, { intro })));
  expect((await reportsOn(each('[Rules](../../shared/rules.md)'))).items).toHaveLength(1);
  expect((await reportsOn(each('[Rules](rules.md)'))).items).toHaveLength(3);
  expect((await reportsOn(skill('a', { intro: links(9, (at) => `page-${at}.md`) }))).items).toHaveLength(9);
});
