// A process of its own, since Astro wants its root as the working directory. It prints only why it failed.
import mdx from '@astrojs/mdx';
import { build } from 'astro';
import { messageOf } from '../../model/errors.ts';

try {
  await build({
    configFile: false,
    logLevel: 'silent',
    cacheDir: '.cache',
    build: { inlineStylesheets: 'always' },
    integrations: [mdx()],
    // Shiki colours code with style attributes, which the site's security policy forbids.
    markdown: { syntaxHighlight: false },
    vite: { cacheDir: '.cache/vite', css: { postcss: {} } },
  });
} catch (error) {
  console.log(messageOf(error).split('\n').slice(0, 8).join('\n'));
  process.exitCode = 1;
}
