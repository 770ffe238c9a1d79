/// <reference types="astro/client" />

declare namespace App {
  interface Locals {
    site: import('../site.ts').Site;
    page: import('../pages/page.ts').Page;
  }
}
