/// <reference types="astro/client" />

declare namespace App {
  interface Locals {
    frame: import('../site/pages/frame.ts').Frame;
    /** Made from the frame. */
    addresses: import('../publish/addresses.ts').Addresses;
    page: import('../site/pages/page.ts').Page;
    /** Set in place of the page while the compiled theme renders a built-in guide. */
    guide: import('../site/pages/page.ts').BuiltInGuide;
    /** Set on our pages in an Astro project. */
    skillsite?: PageModule;
  }
}

interface PageModule {
  page: import('../site/pages/page.ts').Page;
  /** Set in `astro dev`. */
  reloadScript?: string;
}

declare module 'virtual:skillsite/site' {
  const site: { frame: import('../site/pages/frame.ts').Frame; description: string };
  export default site;
}

declare module 'virtual:skillsite/pages' {
  /** The name of the route's parameter. */
  export const parameter: string;
  /** By the value of that parameter. */
  export const pages: Map<string, () => Promise<{ default: PageModule }>>;
}

declare module 'virtual:skillsite/indexes' {
  const files: [path: string, base64: string][];
  export default files;
}
