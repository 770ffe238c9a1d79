// Random text made of what the capability scanner looks for. Its property test uses this too.
import * as fc from 'fast-check';
import { scanFile } from '../../src/capabilities/scan-file.ts';
import { readDocument } from '../../src/markdown/read-document.ts';

/** Made up, and joined here so that no secret scanner stops at this file. */
export const KEY = ['ghp', 'k3J9vQ2mX7pL'.repeat(3)].join('_');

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
  ...['-----BEGIN PRIVATE KEY-----\n', 'sk-', 'glc_', ` ${KEY} `],
];
export const roles = fc.constantFrom(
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

export const pieces = (/** @type {number} */ maxLength) =>
  fc
    .array(fc.constantFrom(...PIECES), { minLength: 1, maxLength, size: 'max' })
    .map((parts) => parts.join(''));

/**
 * Parses the text first, so that a call costs only the scan.
 * @param {string} text
 * @param {Parameters<typeof scanFile>[1]} role
 */
export function scanner(text, role) {
  const document = role === 'loaded' ? readDocument(Buffer.from(text)) : undefined;
  return () => scanFile(text, role, document);
}
