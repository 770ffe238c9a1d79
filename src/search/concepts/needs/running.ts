import type { Need } from '../concept.ts';
import { BIG, COSTLY, FAILING, SITE, SLOW } from './common-words.ts';

const DATA = 'data, rows, records, documents, vectors, embeddings, table';

export const RUNNING: Need[] = [
  {
    is: 'dockerfile, containerize, containerization, dockerize, container image, docker image',
    has: 'multi stage',
    pair: ['container, docker', `put, package, wrap, run in, inside, ship, build, ${BIG}`],
  },
  {
    is: 'hosting, host, static site',
    has: 'vercel, netlify, heroku, github pages, cloudflare pages, fly io',
    cues: 'go live, public url, shareable link, preview link, on the internet',
    pair: [`${SITE}, app`, 'online, publish, put up'],
  },
  {
    is: 'rollout, rollback, canary, blue green, progressive delivery',
    has: 'feature flag, zero downtime',
    cues: 'back out, roll out, without downtime, no downtime, bad deploy, bad release, kill switch',
  },
  {
    is: 'ci minutes, build time, ci cost, workflow efficiency, build performance, ci performance',
    has: 'build cache, remote cache',
    pair: ['ci, builds, pipeline, github actions, compile', `${SLOW}, minutes, expensive`],
  },
  {
    is: 'cost optimization, cost optimize, cost saving, finops, reduce cost, cost reduction',
    has: 'rightsizing, idle resource',
    pair: ['cloud, aws, amazon, azure, gcp, hosting, servers, infrastructure', COSTLY],
  },
  {
    is: 'cost estimate, cost estimation, pricing calculator, retail price',
    cues: 'how much will, how much would, how much does, per month, monthly cost',
  },
  {
    is: 'scaling, scalability, capacity planning, autoscaling',
    has: 'sharding, shard, replica, horizontal, vertical',
    cues: `more machines, more servers, more nodes, bigger machine, outgrown, can't keep up, traffic spike,
      doesn't fit, no longer fit, running out of space, more traffic`,
  },
  {
    is: 'throughput, qps, rps',
    cues: 'per second, concurrent requests, under load, at peak, simultaneous users',
  },
  {
    is: 'latency, response time',
    has: 'p99, p95',
    cues: 'milliseconds',
    pair: ['requests, responses, endpoint, api, search', SLOW],
  },
  {
    is: 'high availability, disaster recovery, failover, backup',
    has: 'redundancy, reliability, replication',
    cues: 'lose data, data loss, single point of failure, region goes down, restore',
  },
  {
    is: 'alerting, alert, alarm, health check, health probe, uptime',
    cues: 'notify me, page me, get notified, tell me when, know when, goes down, keep an eye on',
  },
  {
    is: 'tracing, instrumentation, instrument, span, opentelemetry',
    cues: 'follow a request, across services, every call, each call, where the time goes, visibility',
  },
  {
    is: 'error tracking, production error, crash report, error monitoring',
    has: 'sentry, rollbar, bugsnag, crashlytics',
    pair: ['errors, crashing, exceptions', 'production, prod, users, customers, live'],
  },
  {
    is: 'resource health, health diagnose, unhealthy',
    has: 'diagnose, triage',
    pair: ['server, instance, vm, lambda, service, pod', `${FAILING}, down, restarting, unresponsive`],
  },
  {
    is: 'postmortem, post mortem, retrospective, incident report, incident review',
    cues: 'lessons learned, never happens again, what went wrong',
    pair: ['outage, incident, downtime, went down', 'write, report, timeline, learn, document'],
  },
  {
    is: 'dns, domain name, nameserver',
    has: 'cname, registrar, mx record',
    pair: ['domain, subdomain', 'point, buy, register, renew, transfer, custom'],
  },
  {
    is: 'rate limit, rate limiting, throttling, quota',
    cues: '429, too many requests, hammering',
  },
  {
    is: 'environment variable, env var, dotenv, configuration management',
    cues: 'env file, per environment',
  },
  {
    is: 'query optimization, query performance, query tuning, slow query, sql optimization',
    has: 'execution plan, explain analyze, indexing strategy, index strategy',
    cues: 'full table scan, missing index, n 1',
    pair: ['query, sql, select, join, database, postgres, mysql', SLOW],
  },
  {
    is: 'ingestion, ingest, bulk insert, bulk load, bulk upload, data import',
    has: 'indexing, upsert',
    pair: [DATA, 'insert, load, upload, import'],
  },
  {
    is: 'data model, data modeling, datamodeling, schema design, database design',
    has: 'normalization, erd, star schema, entity relationship',
    pair: ['tables, schema, entities', 'design, relationships, relations, structure, foreign keys'],
  },
  {
    is: 'data quality, data cleaning, data validation, reconciliation',
    has: 'missing value, outlier, mismatch',
    pair: [`${DATA}, csv`, "messy, dirty, duplicates, clean, differ, compare, same, don't match, nulls"],
  },
  {
    is: 'multi tenant, multitenant, multi tenancy, multitenancy, tenant',
    cues: 'per customer, each customer, many customers, customer isolation',
  },
  {
    is: 'retention, ttl, expiration, time window',
    cues: 'old data, older than, expire, purge, only recent, last 30 days',
  },
  {
    is: 'search quality, search relevance, reranking, hybrid search',
    has: 'relevance, recall',
    pair: ['results, matches, search', 'irrelevant, bad, wrong, poor, missing, unrelated, worse'],
  },
  {
    is: 'memory leak, memory usage, memory optimization, out of memory, oom',
    pair: ['memory, ram', 'grows, climbing, eats, too much, high, runs out, hog'],
  },
  {
    is: 'pagination, paginate, paginating',
    cues: 'paging, page through, next page, infinite scroll, load more',
  },
  {
    is: 'real time, realtime, websocket, server sent events, streaming',
    cues: 'live updates, without refreshing, push updates, as it arrives',
  },
  {
    is: 'cron, scheduled task, scheduled job, scheduler, scheduling',
    cues: 'every night, nightly, every morning, every hour, every week, on a timer, periodically',
  },
  {
    is: 'page speed, web performance, core web vitals, lighthouse, load time',
    pair: [SITE, SLOW],
  },
  {
    is: 'bundle size, code splitting, tree shaking, bundle optimization',
    has: 'lazy loading, minification',
    pair: ['bundle, javascript, js, assets, chunks', BIG],
  },
  {
    is: 'layout shift, cls',
    pair: [`${SITE}, content, layout, text`, 'jumps, shifts, moves around, flickers'],
  },
  {
    is: 're render, rerender, rendering performance, memoization',
    has: 'usememo, react performance, list performance',
    cues: 'janky, jank, stutter, choppy, dropped frames, fps',
    pair: ['renders', 'too often, too many, unnecessary, constantly, every keystroke'],
  },
  {
    is: 'state management',
    has: 'redux, zustand, pinia, mobx, context provider',
    cues: 'prop drilling, global state, share state, out of sync',
  },
  {
    is: 'responsive design, responsive layout, responsive, mobile first',
    has: 'viewport, media query',
    cues: 'on mobile, on phones, on my phone, small screen, overlap, cut off, misaligned',
  },
  {
    is: 'accessibility, a11y, wcag',
    cues: 'blind people, blind users, visually impaired, without a mouse, keyboard only, tab order, voiceover, deaf',
  },
  {
    is: 'devtools, browser debugging, network request, console log, browser log',
    cues: 'console errors, network tab, network calls, inspect element',
  },
  {
    is: 'browser automation, form filling, fill form',
    has: 'playwright, puppeteer, selenium',
    cues: 'drive the browser, control the browser, click buttons, fill in, fill out',
  },
  {
    is: 'app store, play store, microsoft store, store submission, app review',
    has: 'testflight, code signing, notarization',
    pair: ['app', 'rejected, submit, listed, listing, approval'],
  },
  {
    is: 'timezone, time zone, daylight saving',
    cues: 'off by an hour, hour off, wrong time, wrong date, local time, clocks change',
  },
];
