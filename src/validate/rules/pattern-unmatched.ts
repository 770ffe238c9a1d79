import { excludeMatcher, pathMatcher } from '../../library/path-matcher.ts';
import { withConfig } from '../example.ts';
import { defineRule } from '../rule.ts';
import { quoted } from '../wording.ts';

export const patternUnmatched = defineRule({
  id: 'pattern-unmatched',
  summary: 'A pattern under "exclude" or "publish" fits no file.',
  reason: 'Most often it is mistyped or the file has moved, so the site holds more or less than was meant.',
  remedy: 'Correct it in the config, or remove it. What git ignores is left out anyway.',
  severity: 'warning',
  failing: withConfig({ exclude: ['skill/drafts'] }),
  passing: withConfig({ exclude: ['skillsite.config.json'] }),
  messages: {
    unmatched: ({ key, pattern }: Record<'key' | 'pattern', string>) =>
      `${quoted(pattern)} under "${key}" fits no file.`,
  },
  *checkLibrary({ library: { config, locations, plugins } }) {
    for (const pattern of config.exclude) {
      if (![...locations].some(excludeMatcher([pattern.replace(/^!/, '')])))
        yield { messageId: 'unmatched', values: { key: 'exclude', pattern } };
    }
    for (const pattern of config.publish ?? []) {
      const fits = pathMatcher([pattern]);
      if (!plugins.some(({ files }) => files.some(({ location, path }) => fits(location) || fits(path))))
        yield { messageId: 'unmatched', values: { key: 'publish', pattern } };
    }
  },
});
