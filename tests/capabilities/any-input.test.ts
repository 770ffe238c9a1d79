import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { scanFile } from '../../src/capabilities/scan-file.ts';
import { readDocument } from '../../src/markdown/read-document.ts';
import { TOKEN } from './inspect.ts';

const PIECES = [
  ...' \n\t/.{}()[]<>"\'`\\|#$=&;:@*-_a\u200b',
  ...[
    '${a}',
    '$a',
    '$(',
    '<<a',
    '<#',
    '/*',
    '```',
    '```!',
    ' !`',
    '<!-- ',
    ' -->',
    'a=',
    'f"{',
    '"""',
    '~/.',
    'https://',
    'a.dev',
  ],
  ...[
    'curl ',
    'sh -c ',
    'sudo ',
    'cat ',
    'npm i ',
    'eval(',
    'fetch(',
    'open(',
    'os.system("',
    'env.',
    'never ',
    'run ',
    'psql -h ',
    '# or ',
    'Push ',
    '`a`, ',
    'add to ',
    'Redis(',
  ],
  ...['-----BEGIN PRIVATE KEY-----\n', 'sk-', 'glc_', ` ${TOKEN} `],
];
const roles = fc.constantFrom(
  'shell',
  'powershell',
  'python',
  'javascript',
  'loaded',
  'dockerfile',
  'makefile',
  'yaml',
  'json',
  'toml',
  'package.json',
  'requirements',
  'pyproject',
);
const pieces = (maxLength) =>
  fc
    .array(fc.constantFrom(...PIECES), { minLength: 1, maxLength, size: 'max' })
    .map((parts) => parts.join(''));

function scanner(text, role) {
  const document = role === 'loaded' ? readDocument(Buffer.from(text)) : undefined;
  return () => scanFile(text, role, document);
}

test('any text gives short quotes of lines that exist, and never a key', async () => {
  const property = fc.property(pieces(60), roles, (text, role) => {
    for (const { line, quote, subject } of scanner(text, role)().found) {
      expect(line).toBeGreaterThan(0);
      expect(line).toBeLessThanOrEqual(text.split('\n').length);
      expect(quote.length).toBeLessThan(2000);
      expect(`${subject} ${quote}`).not.toContain(TOKEN.slice(4, 20));
    }
  });
  await fc.assert(property);
});

// It compares the processor's time on two sizes, so a slow or busy machine does not fail it.
test('sixteen times the text never takes anything like 256 times the work', async () => {
  function work(text, role) {
    const [scan, before] = [scanner(text, role), process.cpuUsage()];
    scan();
    return process.cpuUsage(before).user / 1000;
  }
  const starts = fc.constantFrom('', 'curl ', 'cat ', 'os.system(["', '```\n', '<!-- ');
  const property = fc.property(starts, pieces(3), roles, (start, unit, role) => {
    const sized = (length) => `${start}${unit.repeat(Math.ceil(length / unit.length))} -->`;
    const isLinear = () => work(sized(48_000), role) < 64 * work(sized(3000), role) + 150;
    return isLinear() || isLinear();
  });
  await fc.assert(property, { numRuns: 80, endOnFailure: true });
});
