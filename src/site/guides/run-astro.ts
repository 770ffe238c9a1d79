// A process of its own, since Astro wants its root as the working directory. It prints only why it failed.
import mdx from '@astrojs/mdx';
import { build } from 'astro';
import { passthroughImageService } from 'astro/config';
import { messageOf } from '../../model/errors.ts';

const [base, assets] = process.argv.slice(2);

try {
  await build({
    configFile: false,
    logLevel: 'silent',
    cacheDir: '.cache',
    base,
    build: { inlineStylesheets: 'always', assets },
    // The default needs sharp, which is optional.
    image: { service: passthroughImageService() },
    integrations: [mdx()],
    // Shiki colours code with style attributes, which the site's security policy forbids.
    markdown: { syntaxHighlight: false },
    vite: { cacheDir: '.cache/vite', css: { postcss: {} } },
  });
} catch (error) {
  console.log(messageOf(error).split('\n').slice(0, 8).join('\n'));
  process.exitCode = 1;
}
