import { alikeDescriptions } from '../alike-descriptions.ts';
import { skillFile, withFiles } from '../example.ts';
import { fieldOf } from '../fields.ts';
import { defineRule } from '../rule.ts';
import { quoted } from '../wording.ts';

const withSecond = (description: string) =>
  withFiles({ 'skills/ship/SKILL.md': skillFile({ name: 'ship', description }) });

export const descriptionOverlap = defineRule({
  id: 'description-overlap',
  summary: 'Two descriptions are so alike that they compete for the same request.',
  reason: 'The agent has nothing to choose by, so it picks either.',
  remedy: 'Say in each description what sets it apart, or merge the skills.',
  severity: 'warning',
  failing: withSecond('Ships a release to production. Use when asked to deploy or roll back an app.'),
  passing: withSecond('Books a courier for a parcel. Use when asked to post goods or to track a delivery.'),
  messages: {
    alike: ({ name, location }: Record<'name' | 'location', string>) =>
      `The description is nearly the same as that of ${quoted(name)} (${location}).`,
  },
  *checkLibrary({ library }) {
    const offered = library.skills.filter((skill) => !skill.userOnly && skill.description);
    // The finding goes to the later of two, which should be the one that the library can edit.
    const baseFirst = offered.toSorted((a, b) => Number(b.layer === 'base') - Number(a.layer === 'base'));
    for (const [skill, rival] of alikeDescriptions(baseFirst, library.remember)) {
      yield {
        messageId: 'alike',
        values: { name: rival.name, location: rival.entry.location },
        concerns: [rival.path],
        skill,
        file: skill.entry,
        span: fieldOf(skill, 'description')?.span,
      };
    }
  },
});
