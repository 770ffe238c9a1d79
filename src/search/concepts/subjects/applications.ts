import type { Subject } from '../concept.ts';

export const APPLICATIONS: Subject[] = [
  {
    name: 'Frontend',
    is: 'frontend, front end, web app, web application, web development, 前端',
    has: 'html, dom, web component, web page, landing page, single page application, pwa, astro, htmx',
    cues: 'website, browser, button, form, page',
    parts: [
      {
        name: 'React',
        family: 'framework',
        is: 'react, reactjs',
        has: 'jsx, tsx, nextjs, next js, redux, remix, usestate, useeffect, shadcn',
        cues: 'rerender, hook',
      },
      { name: 'Vue', family: 'framework', is: 'vue, vuejs', has: 'nuxt, pinia, vuex' },
      { name: 'Angular', family: 'framework', is: 'angular', has: 'rxjs, ngrx' },
      { name: 'Svelte', family: 'framework', is: 'svelte', has: 'sveltekit' },
      {
        name: 'CSS',
        is: 'css, stylesheet',
        has: 'tailwind, sass, scss, flexbox, responsive design',
        cues: 'styling, dark mode, overflow, center a div, responsive',
      },
      {
        name: 'Animation',
        is: 'animation',
        has: 'gsap, framer motion, lottie, parallax',
        cues: 'animate, scroll effect, transition, motion',
      },
    ],
  },
  {
    name: 'Accessibility',
    is: 'accessibility, accessible, a11y, 无障碍',
    has: 'wcag, aria, screen reader, alt text, keyboard navigation, color contrast',
    cues: 'blind, disability, disabled users, low vision, color blind',
  },
  {
    name: 'APIs and backend',
    is: 'backend, back end, api design, web api, 后端, 接口',
    has: 'rest api, restful, graphql, grpc, webhook, microservice, api gateway, api endpoint, websocket',
    cues: 'endpoint, route, rate limit, cors, pagination',
    parts: [
      {
        name: 'API specifications',
        is: 'openapi, swagger',
        has: 'typespec, asyncapi, protobuf, json schema, postman',
        cues: 'api contract, api docs, client sdk',
      },
      {
        name: 'Messaging',
        is: 'message queue, message broker, event driven',
        has: 'kafka, rabbitmq, pubsub, service bus, sqs, event sourcing',
        cues: 'queue, background job',
      },
      { name: 'Caching', is: 'cache, caching', has: 'redis, memcached, cdn', cues: 'stale data, invalidate' },
    ],
  },
  {
    name: 'Mobile and desktop apps',
    is: 'mobile app, desktop app, mobile development',
    has: 'app store, play store, microsoft store',
    cues: 'phone, tablet, mobile',
    parts: [
      { name: 'iOS', family: 'framework', is: 'ios, iphone, ipad', has: 'swiftui, xcode, testflight' },
      { name: 'Android', family: 'framework', is: 'android', has: 'jetpack compose, apk' },
      {
        name: 'Cross-platform apps',
        is: 'cross platform app',
        has: 'flutter, dart, react native, expo, maui, electron, tauri, ionic',
      },
      {
        name: 'Windows apps',
        family: 'framework',
        is: 'windows app, windows application, windows desktop',
        has: 'winui, wpf, winforms, uwp, msix, winrt, mvvm',
      },
    ],
  },
  {
    name: 'Content management',
    is: 'cms, content management',
    has: 'drupal, contentful, strapi, webflow, headless cms',
    parts: [
      {
        name: 'WordPress',
        family: 'product',
        is: 'wordpress, wp',
        has: 'gutenberg, woocommerce, block theme, wp cli, block editor',
      },
    ],
  },
  {
    name: 'Commerce and payments',
    is: 'ecommerce, e commerce, payment, 支付',
    has: 'stripe, paypal, shopify, woocommerce, shopping cart, subscription billing',
    cues: 'checkout, online store, refund, credit card',
  },
  {
    name: 'Games and graphics',
    is: 'game, gaming, game development, 游戏',
    has: 'game engine, unity, unreal, godot, webgl, shader, three js, threejs, blender, sprite, 3d',
    cues: 'player, physics, collision',
  },
  {
    name: 'Hardware',
    is: 'hardware, embedded system, electronics',
    has: 'firmware, arduino, raspberry pi, esp32, microcontroller, iot, pcb, fpga, breadboard, cad',
    cues: 'sensor, circuit, wiring',
  },
  {
    name: 'Blockchain',
    is: 'blockchain, web3, smart contract',
    has: 'solidity, ethereum, solana, evm, defi, erc20, nft, cosmos sdk, algorand',
    cues: 'wallet, on chain, reentrancy',
  },
  {
    name: 'Localization',
    is: 'localization, internationalization, i18n, l10n, translation, 翻译, 国际化',
    has: 'locale, multilingual, translator',
    cues: 'translate, another language, spanish, french, german, japanese, chinese, korean, english',
    parts: [
      {
        name: 'Dates and time zones',
        is: 'timezone, time zone',
        has: 'daylight saving, utc',
        cues: 'dst, clock',
      },
    ],
  },
  {
    name: 'Editors and extensions',
    is: 'ide, code editor',
    has: `vscode, vs code, visual studio, jetbrains, intellij, neovim, vim, emacs, language server,
      lsp, browser extension, chrome extension`,
    cues: 'autocomplete, go to definition',
  },
];
