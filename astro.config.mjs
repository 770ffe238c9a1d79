import { defineConfig } from 'astro/config';
import skillsite from 'skillsite';

export default defineConfig({
  outDir: '_site',
  integrations: [skillsite()],
});
