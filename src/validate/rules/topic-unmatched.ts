import { fitsPattern, hasTag } from '../../library/collections.ts';
import { publishedLibrary } from '../../library/published/published-library.ts';
import { GROUPINGS_FILE } from '../../model/library.ts';
import { closest } from '../../model/text.ts';
import { possibleSlugs } from '../../search/topics/topics.ts';
import { withConfig } from '../example.ts';
import { jsonFaults } from '../json-faults.ts';
import { defineRule } from '../rule.ts';
import { quoted } from '../wording.ts';

export const topicUnmatched = defineRule({
  id: 'topic-unmatched',
  summary:
    'A slug, pattern or tag under "topics" in the config fits nothing, or skills.sh.json cannot be read.',
  reason: 'Most often it is mistyped or the skills have changed, so the setting has no effect.',
  remedy: 'Correct it in the config, or remove it.',
  severity: 'warning',
  failing: withConfig({ topics: { ops: { include: ['ship'] } } }),
  passing: withConfig({ topics: { ops: { include: ['deploy'] } } }),
  messages: {
    unreadable: ({ fault }: { fault: string }) => ({
      message: fault,
      hint: 'Its groups make no topics until it is corrected.',
    }),
    unknown: ({ slug }: { slug: string }) => `No published skill has the topic ${quoted(slug)}.`,
    unmatched: ({ slug, key, value }: Record<'slug' | 'key' | 'value', string>) =>
      `In the topic ${quoted(slug)}, ${quoted(value)} under "${key}" fits no skill.`,
  },
  *checkLibrary({ library }) {
    for (const { fault, position } of library.groupingsFault ? jsonFaults(library.groupingsFault) : [])
      yield { messageId: 'unreadable', values: { fault }, file: GROUPINGS_FILE, position };
    const entries = Object.entries(library.config.topics || {});
    if (entries.length === 0) return;
    // The health page shows the suggestion, which must not be an internal skill's category.
    const known = possibleSlugs(publishedLibrary(library));
    for (const [slug, { include, tags, merge }] of entries) if (include ?? tags ?? merge) known.add(slug);

    for (const slug of new Set(entries.flatMap(([slug, { merge = [] }]) => [slug, ...merge]))) {
      if (!known.has(slug))
        yield { messageId: 'unknown', values: { slug }, suggestion: closest(slug, known) };
    }
    for (const [slug, settings] of entries) {
      for (const key of ['include', 'tags', 'exclude'] as const) {
        for (const value of settings[key] ?? []) {
          if (library.skills.some(key === 'tags' ? hasTag(value) : fitsPattern(value))) continue;
          yield { messageId: 'unmatched', values: { slug, key, value } };
        }
      }
    }
  },
});
