import { generateKeyPairSync, createHash } from 'node:crypto';
import { lintSource } from '@secretlint/core';
import { creator as preset, rules } from '@secretlint/secretlint-rule-preset-recommend';
import { expect, test } from 'vitest';
import { findSecrets, maskSecrets } from '../../src/model/secrets.ts';
import { TOKEN } from './inspect.ts';

const noise = (length, encoding = 'base64', drop = /[^A-Za-z0-9]/g) =>
  Array.from({ length: 20 }, (_, round) => createHash('sha512').update(`${length} ${round}`).digest(encoding))
    .join('')
    .replace(drop, '')
    .slice(0, length);
const privateKey = generateKeyPairSync('rsa', { modulusLength: 1024 }).privateKey.export({
  type: 'pkcs8',
  format: 'pem',
});

/** A made-up key for each of secretlint's rules. */
const KEYS = {
  aws: `AWS_SECRET_ACCESS_KEY=${noise(40)}`,
  npm: `npm_${noise(36)}`,
  slack: `xoxb-12-${noise(12)}-${noise(24)}`,
  basicauth: `https://deploy:${noise(20)}@git.skillsite-tests.dev/a`,
  openai: `sk-${noise(20)}T3BlbkFJ${noise(20)}`,
  anthropic: `sk-ant-api03-${noise(93)}AA`,
  groq: `gsk_${noise(52)}`,
  huggingface: `hf_${noise(34, 'base64', /[^A-Za-z]/g)}`,
  linear: `lin_api_${noise(40)}`,
  notion: `ntn_39027164851${noise(35)}`,
  privatekey: privateKey,
  sendgrid: `SG.${noise(22)}.${noise(43)}`,
  shopify: `shpat_${noise(32)}`,
  stripe: `sk_live_${noise(24)}`,
  github: TOKEN,
  gitlab: `glpat-${noise(20)}`,
  grafana: `glsa_${noise(32)}_${noise(8, 'hex')}`,
  '1password': `ops_${Buffer.from(JSON.stringify({ secretKey: noise(102) })).toString('base64')}`,
  'database-connection-string': `postgres://app:${noise(20)}@db.skillsite-tests.dev/a`,
  'hashicorp-vault': `hvs.${noise(95)}`,
  vercel: `vcp_${noise(24)}`,
  databricks: `dapi${noise(32, 'hex')}`,
  docker: `dckr_pat_${noise(27)}`,
  figma: `figd_${noise(40)}`,
  cloudflare: `cfut_${noise(40)}${noise(8, 'hex')}`,
  tailscale: `tskey-auth-${noise(12)}-${noise(32)}`,
};

test("each of secretlint's rules has a key here", () => {
  // Google's key files hold a private key, and the other is no rule about keys.
  const ids = rules.map(({ meta }) => meta.id.replace('@secretlint/secretlint-rule-', ''));
  expect(ids.sort()).toEqual([...Object.keys(KEYS), 'gcp', 'filter-comments'].sort());
});

test.each(Object.entries(KEYS))('a key that secretlint finds is found and masked: %s', async (id, key) => {
  const content = `Use it: ${key} now.\n`;
  const config = { rules: [{ id: preset.meta.id, rule: preset }] };
  const { messages } = await lintSource({
    source: { filePath: 'a.md', content, contentType: 'text' },
    options: { config },
  });
  expect(messages.map(({ ruleId }) => ruleId)).toContain(`@secretlint/secretlint-rule-${id}`);
  expect(findSecrets(content)).toHaveLength(1);
  const masked = maskSecrets(content);
  expect(masked).toHaveLength(content.length);
  expect(masked).not.toMatch(/[A-Za-z0-9+/]{18}/);
});

test('a private key is masked in a JSON string, and when it is indented', () => {
  for (const text of [JSON.stringify({ private_key: privateKey }), privateKey.replaceAll('\n', '\n    ')])
    expect(maskSecrets(text)).not.toMatch(/[A-Za-z0-9+/]{18}/);
});

test.each([
  `ghp_${'x'.repeat(36)}`,
  'AKIAIOSFODNN7EXAMPLE',
  'xoxb-your-token-goes-here-in-full',
  'postgres://user:password@db.skillsite-tests.dev/a',
  `postgres://app:${noise(20)}@localhost/a`,
  'https://deploy:${TOKEN_2024}@github.com/a',
  '-----BEGIN PRIVATE KEY-----\n...\n-----END PRIVATE KEY-----',
  `task-${noise(48)}`,
])('a placeholder is no key: %s', (text) => {
  expect(findSecrets(text)).toEqual([]);
});
