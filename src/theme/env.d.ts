/// <reference types="astro/client" />

declare namespace App {
  interface Locals {
    frame: import('../site/pages/frame.ts').Frame;
    /** Made from the frame. */
    addresses: import('../publish/addresses.ts').Addresses;
    page: import('../site/pages/page.ts').Page;
    /** Set in place of the page while the compiled theme renders a built-in guide. */
    guide: import('../site/pages/page.ts').BuiltInGuide;
  }
}
