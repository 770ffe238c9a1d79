import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { loadLibrary } from '../../src/library/load-library.ts';
import { configSchema } from '../../src/model/config-schema.ts';
import { defaultConfig } from '../../src/model/config.ts';
import { applyFixes } from '../../src/validate/fix.ts';
import { ruleIds, rules } from '../../src/validate/rule-list.ts';
import { validate } from '../../src/validate/validate.ts';
import { repositoryRoot } from '../support/command.ts';
import { findingsOf, folderOf, idsOf } from './examples.ts';
import { rulesPage } from './rules-page.ts';

const inRepository = (path) => join(repositoryRoot, path);

describe.each(rules)('$id', (rule) => {
  test('reports its failing example, and offers a fix only if it says so', async () => {
    const findings = await findingsOf(rule, rule.failing);
    expect(findings).toHaveLength(1);
    expect(findings[0].replacement !== undefined).toBe(rule.fixable ?? false);
  });

  test('accepts its passing example', async () => {
    expect(await findingsOf(rule, rule.passing)).toEqual([]);
  });
});

test.each(rules.filter(({ fixable }) => fixable))('the fix for $id cures its example', async (rule) => {
  const folder = folderOf(rule.failing.files);
  const library = await loadLibrary(folder);
  applyFixes(folder, library, validate(library));
  expect(idsOf(validate(await loadLibrary(folder), { preset: 'spec' }))).toEqual([]);
});

test('each rule file is listed, under its own name', () => {
  const files = readdirSync(inRepository('src/validate/rules'));
  expect(ruleIds.map((id) => `${id}.ts`).sort()).toEqual(files.sort());
});

test('docs/rules.md shows the rules as they are', async () => {
  await expect(await rulesPage()).toMatchFileSnapshot(inRepository('docs/rules.md'));
});

test('the published JSON Schema is that of the config, with the rule ids', async () => {
  const schema = z.toJSONSchema(configSchema, {
    io: 'input',
    target: 'draft-7',
    override({ jsonSchema }) {
      if (jsonSchema.additionalProperties?.enum?.includes('off'))
        jsonSchema.propertyNames = { enum: ruleIds };
    },
  });
  const published = { title: 'skillsite config', allowComments: true, allowTrailingCommas: true, ...schema };
  expect(published.properties.rules.propertyNames.enum).toContain('link-broken');
  await expect(`${JSON.stringify(published, null, 2)}\n`).toMatchFileSnapshot(
    inRepository('skillsite.schema.json'),
  );
});

test('no config is the same as an empty one', () => {
  expect(defaultConfig()).toEqual(configSchema.parse({}));
});

test('docs/config.md names every key of the config', () => {
  const page = readFileSync(inRepository('docs/config.md'), 'utf8');
  expect(Object.keys(configSchema.shape).filter((key) => !page.includes(`\`${key}\``))).toEqual([]);
});
