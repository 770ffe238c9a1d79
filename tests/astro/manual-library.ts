import { skill } from '../support/skills.ts';
import { examplesUnder } from './projects.ts';

const logo = (fill) =>
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><rect width="1" height="1" fill="${fill}"/></svg>`;

/** The library that docs/customising.md describes. */
export const manualLibrary = {
  ...examplesUnder('From the config'),
  'brand/logo.svg': logo('black'),
  'brand/logo-dark.svg': logo('white'),
  'README.md': '# Skills\n\nThe README.',
  'guides/onboarding.md': '# Onboarding\n\nStart at [the top](/).',
  ...skill('deploy', {
    intro: 'See `OPS-123` and import.meta.env.SITE. <script>document.title = "taken"</script>',
  }),
  ...skill('review'),
  ...skill('secret-one', { frontmatter: 'metadata:\n  internal: true' }),
};
