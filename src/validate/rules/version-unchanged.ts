import lt from 'semver/functions/lt.js';
import valid from 'semver/functions/valid.js';
import { withFields } from '../example.ts';
import { factOf } from '../fields.ts';
import { defineRule } from '../rule.ts';
import { quoted } from '../wording.ts';

const before = withFields({ version: '1.0.0' }).files;

export const versionUnchanged = defineRule({
  id: 'version-unchanged',
  summary: 'Under --since, a skill that has a version changed without getting a higher one.',
  reason: 'Tools that compare versions will not offer the update.',
  remedy: 'Raise the version.',
  severity: 'warning',
  failing: { before, ...withFields({ version: '1.0.0', 'allowed-tools': 'Read' }) },
  passing: { before, ...withFields({ version: '1.1.0', 'allowed-tools': 'Read' }) },
  messages: {
    same: ({ now }: { now: string }) => `The skill changed, but its version is still ${quoted(now)}.`,
    lower: ({ now, then }: Record<'now' | 'then', string>) =>
      `The version went down from ${quoted(then)} to ${quoted(now)}.`,
  },
  *checkSkill(skill, { change }) {
    const [now, then] = [skill.version, change?.edited.get(skill)?.version];
    if (!now || !then || skill.layer === 'base') return;
    const span = factOf(skill, 'version')?.span;
    if (now === then) yield { messageId: 'same', values: { now }, span };
    else if (valid(now) && valid(then) && lt(now, then)) {
      yield { messageId: 'lower', values: { now, then }, span };
    }
  },
});
