import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readFiles } from '../support/folders.ts';
import { manualLibrary } from './manual-library.ts';
import { astroBuild, inFolder, makeProject } from './projects.ts';

test('the loader works without the integration, and renders a skill safely', async () => {
  const project = makeProject({
    ...inFolder('library', manualLibrary),
    'src/content.config.ts': `import { defineCollection } from 'astro:content';
      import { skillsLoader } from 'skillsite/loader';
      export const collections = { skills: defineCollection({ loader: skillsLoader({ library: 'library' }) }) };`,
    'src/pages/skills/[id].astro': `---
      import { getCollection, render } from 'astro:content';
      export const getStaticPaths = async () =>
        (await getCollection('skills')).map((entry) => ({ params: { id: entry.id }, props: { entry } }));
      const { Content, headings } = await render(Astro.props.entry);\n---
      <h1>{Astro.props.entry.data.name}, {headings[0].text}</h1><Content />`,
  });
  const { status, output } = await astroBuild(project);
  expect(status, output).toBe(0);
  const files = readFiles(join(project, 'dist'));
  expect(Object.keys(files)).toEqual(['skills/deploy/index.html', 'skills/review/index.html']);
  expect(String(files['skills/deploy/index.html'])).toMatch(/deploy, When to use.*&lt;script/s);
});
