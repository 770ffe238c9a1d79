import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { KEY, pieces, roles, scanner } from '../../scripts/bench/odd-text.js';

test('any text gives short quotes of lines that exist, and never a key', async () => {
  const property = fc.property(pieces(60), roles, (text, role) => {
    for (const { line, quote, subject } of scanner(text, role)().found) {
      expect(line).toBeGreaterThan(0);
      expect(line).toBeLessThanOrEqual(text.split('\n').length);
      expect(quote.length).toBeLessThan(2000);
      expect(`${subject} ${quote}`).not.toContain(KEY.slice(4, 20));
    }
  });
  await fc.assert(property);
});
