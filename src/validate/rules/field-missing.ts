import { configFile, withFields } from '../example.ts';
import { fieldOf, hasSoundFrontmatter, isBlank } from '../fields.ts';
import { houseFieldOf } from '../house-fields.ts';
import { defineRule } from '../rule.ts';
import { quoted } from '../wording.ts';

/** These have rules of their own. */
const ALWAYS_REQUIRED = ['name', 'description'];

const config = configFile({ fields: { owner: { required: true } } });

export const fieldMissing = defineRule({
  id: 'field-missing',
  summary: 'A field that "fields" in the config requires is missing or empty.',
  reason: 'The library asks for it in every skill of its own.',
  remedy: 'Add the field to the frontmatter. Under "metadata", every agent accepts it.',
  severity: 'error',
  ownSkillsOnly: true,
  failing: withFields({}, config),
  passing: withFields({ metadata: '\n  owner: platform' }, config),
  messages: {
    missing: ({ key, advice }: { key: string; advice?: string }) => ({
      message: `The skill has no ${quoted(key)}, which this library requires.`,
      hint: advice,
    }),
  },
  *checkSkill(skill, { library }) {
    if (!hasSoundFrontmatter(skill)) return;
    for (const [key, { required, message }] of Object.entries(library.config.fields ?? {})) {
      if (!required || ALWAYS_REQUIRED.includes(key)) continue;
      const field = houseFieldOf(skill, key);
      if (field && !isBlank(field) && !(Array.isArray(field.value) && field.value.length === 0)) continue;
      const span = (field ?? fieldOf(skill, 'name'))?.key;
      yield { messageId: 'missing', values: { key, advice: message }, span };
    }
  },
});
