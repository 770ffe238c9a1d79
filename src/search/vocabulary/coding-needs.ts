import type { Need } from './need.ts';
import { CHOOSE, CODE, FAILING, LOOK_OVER, OUTDATED } from './common-words.ts';

export const CODING: Need[] = [
  {
    is: 'flaky, flakiness, flake, intermittent, nondeterministic, non deterministic',
    has: 'environment specific, test failure, failing test',
    cues: 'works on my machine, works locally, passes locally, fails only, only fails, now and then, every other run',
    pair: [FAILING, 'sometimes, randomly, occasionally, locally'],
  },
  {
    is: 'reproduce, reproduction, reproducible, repro',
    has: 'intermittent, environment specific',
    cues: 'works on my machine, only happens, happens only, fails only, only fails, make it happen again',
  },
  {
    is: 'root cause, rca',
    has: 'investigate, investigation, unexpected behavior, bisect',
    cues: 'get to the bottom, track down, used to work, white screen, blank page',
    pair: [FAILING, 'why, cause, reason, no idea, no clue, suddenly'],
  },
  {
    is: 'ci failure, failing ci, fix ci, build failure, failing check, pipeline failure, ci pipeline',
    has: 'pr check, ci status, ci log',
    pair: ['ci, pipeline, github actions, checks, jenkins, workflow run', FAILING],
  },
  {
    is: 'mutation testing, mutant',
    has: 'stryker, mutmut, test quality, test effectiveness',
    pair: ['tests', 'weak, notice, catch, any good, good enough, meaningful, useless, strong, effective'],
  },
  {
    is: 'coverage',
    cues: 'untested, uncovered, never run, never hit, never reached, not reached, not tested, no tests',
    pair: ['lines, branches, paths', 'hit, reach, exercise, execute, miss, cover'],
  },
  {
    is: 'property based, invariant',
    has: 'hypothesis, quickcheck, proptest, fast check, roundtrip',
    cues: 'round trip, always holds, any input, all inputs, every input, generated inputs',
  },
  {
    is: 'mocking, test double, mock',
    cues: 'stub, fake, spy, without calling the real, pretend',
  },
  {
    is: 'test data, seed data, sample data, synthetic data, fixture',
    has: 'faker',
    cues: 'dummy data, fake data, made up data, populate',
  },
  {
    is: 'smoke test, qa, exploratory testing, acceptance test, manual testing',
    has: 'web testing, webapp testing, visual regression',
    cues: 'click around, click through, try it out, still works, like a user, as a user',
  },
  {
    is: 'verification, definition of done',
    has: 'quality gate, before claiming, self check',
    cues: 'really works, actually works, really done, actually done, really fixed, double check, prove it works',
  },
  {
    is: 'quality gate, preflight, pre flight, pre commit, pre push',
    cues: 'before i push, before pushing, before i commit, before committing, all the checks, dry run',
  },
  {
    is: 'code review, pr review, review pr, diff review, pull request review',
    has: 'differential review, second opinion',
    pair: [
      LOOK_OVER,
      'changes, diff, patch, pr, pull request, branch, my work, i wrote, just wrote, my code',
    ],
  },
  {
    is: 'review comment, review feedback, pr comment, review thread',
    pair: [
      'reviewer, comments, feedback, nits, nitpicks',
      'address, respond, reply, answer, resolve, disagree, push back, asked for, left, requested',
    ],
  },
  {
    is: 'cognitive complexity, cyclomatic complexity, extract method, long method',
    has: 'god class, code smell',
    pair: [
      'function, method, class',
      'long, huge, giant, big, nested, complicated, split, break up, hundred lines, does too much',
    ],
  },
  {
    is: 'duplication, duplicate code, duplicated, deduplicate, deduplication, dedupe',
    has: 'consolidate, consolidation',
    cues: 'copy paste, copy pasted, same logic, same code, repeated, twice',
  },
  {
    is: 'dead code, unused code, unused',
    has: 'knip, tree shaking',
    cues: 'never used, never called, nobody uses, no longer used, leftover',
  },
  {
    is: 'overengineering, over engineering, yagni, overcomplication',
    has: 'simplicity, surgical, minimal change',
    cues: 'overcomplicate, too clever, keep it simple, unrelated changes, gold plating',
  },
  {
    is: 'coding standard, coding style, code style, style guide, coding convention, naming convention',
    has: 'editorconfig, coding guideline',
    cues: 'house style, same style, consistent style, inconsistent, house rules',
  },
  {
    is: 'type safety, type checking, type hint, type annotation, typing',
    has: 'mypy, pyright, strict mode, generics',
    cues: 'type error, add types, untyped',
  },
  {
    is: 'error handling, exception handling, fault handling, resilience, fault tolerance',
    has: 'retry, backoff, circuit breaker, silent failure',
    cues: 'try catch, swallowed, fails silently, gracefully, transient',
  },
  {
    is: 'coupling, cohesion, modularity, modular, circular dependency',
    has: 'module boundary, separation of concerns',
    cues: 'decouple, tangled, entangled, depends on everything, import each other, ripple',
    pair: ['modules, packages, components', 'independent, separate, depend, isolated, intertwined'],
  },
  {
    is: 'decomposition, service boundary, bounded context, service extraction',
    has: 'microservice, strangler, subdomain',
    pair: ['monolith, services, system, backend', 'split, break up, break apart, carve, extract, divide'],
  },
  {
    is: 'domain model, domain modeling, ddd, domain driven',
    has: 'value object, anemic, ubiquitous language',
    cues: 'business logic, business rules, getters and setters, entities',
  },
  {
    is: 'design pattern',
    has: 'solid principle, gang of four, gof',
    cues: 'singleton, factory, observer, decorator, adapter, inheritance',
  },
  {
    is: 'legacy system, legacy code, modernization, modernize, strangler',
    pair: [
      'system, codebase, application, stack',
      'ancient, old, aging, rewrite, replace, incrementally, gradually, retire',
    ],
  },
  {
    is: 'code navigation, codebase exploration, code search, call graph, code graph',
    has: 'navigating, unfamiliar codebase, unknown codebase, unfamiliar code, find references',
    cues: 'who calls, what calls, callers, find my way, which file, call chain',
    pair: ['where', 'defined, implemented, handled, used, called, lives, located, come from'],
  },
  {
    is: 'codebase onboarding, onboard, onboarding, walkthrough, code tour',
    has: 'unfamiliar codebase, existing codebase, orient, architecture overview, understand a codebase',
    cues: 'fits together, big picture, lay of the land, ramp up, first day, new teammate, new developer',
    pair: [CODE, 'familiar, unfamiliar, understand, inherited, cloned, overview, explain, joined, took over'],
  },
  {
    is: 'impact analysis, blast radius, change impact, affected',
    cues: 'what will break, what would break, what breaks, side effects, knock on',
    pair: ['change, edit', 'touch, affect, impact'],
  },
  {
    is: 'technology stack, tech stack',
    cues: 'built with, written in, which frameworks, which libraries, what technologies',
  },
  {
    is: 'folder structure, directory structure, project structure, project layout, directory layout',
    has: 'file organization',
    pair: ['folders, directories, files', 'organize, layout, lay out, arrange, belong, structure'],
  },
  {
    is: 'adr, decision record, architectural decision, architecture decision',
    has: 'decision log',
    cues: 'why we picked, why we chose, why we went with, why we use, why we decided, why we switched',
    pair: ['decision, choice, chose, reasons', 'record, document, write down, write up, capture, log'],
  },
  {
    is: 'rfc, design doc, design document, technical design, technical specification, tech spec',
    has: 'proposal',
    cues: 'buy in, team to agree, sign off, how we will build, pitch a change',
  },
  {
    is: 'trade off, tradeoff, technical spike, decision matrix, build vs buy',
    has: 'decide which, decision framework, proof of concept, feasibility, off the shelf',
    cues: 'pros and cons, build or buy, build our own, roll our own, weigh options, feasible',
    pair: [CHOOSE, 'library, framework, approach, technology, option, vendor'],
  },
  {
    is: 'dependency update, dependency upgrade, package update, version update, update dependency',
    has: 'dependabot, renovate',
    pair: ['packages, dependencies, deps, libraries, gems, crates', `${OUTDATED}, bump, upgrade`],
  },
  {
    is: 'peer dependency, dependency conflict, version conflict, compatibility matrix',
    cues: 'eresolve, incompatible, dependency hell, could not resolve',
  },
  {
    is: 'packaging, package publishing, distribution, distribute, distributing',
    has: 'pypi, npm publish, installer, crates io',
    cues: 'installable, pip install, others can install, people can install',
    pair: ['library, package, sdk, module', 'publish, share, ship'],
  },
  {
    is: 'open source, open sourcing, public release',
    pair: [CODE, 'public, publicly'],
  },
  {
    is: 'contribution, contributing, contributor',
    cues: 'upstream, first pr, good first issue, maintainers',
  },
  {
    is: 'bus factor, ownership, codeowners, knowledge silo',
    has: 'maintainer',
    cues: 'who owns, who knows, who maintains, who wrote, only one person, key person',
    pair: ['expert, engineer, developer, maintainer, teammate', 'quits, leaves, resigns, left the company'],
  },
  {
    is: 'merge conflict, conflict resolution',
    has: 'rebase',
    cues: "conflicts, won't merge, can't merge, diverged",
  },
  {
    is: 'worktree, isolated workspace',
    pair: [
      'branches, features, checkouts',
      'at once, same time, side by side, without switching, without stashing',
    ],
  },
  {
    is: 'branch cleanup, git cleanup, stale branch, merged branch',
    pair: ['branches', 'delete, prune, clean, tidy, old, remove, too many'],
  },
  {
    is: 'git history, commit history, git log',
    has: 'blame, reflog',
    cues: 'who changed, when did, over time, evolved, lost commit',
  },
  {
    is: 'changelog, release notes',
    cues: "what's new, what changed, since the last release, since last version, what shipped",
  },
  {
    is: 'local environment, development environment, dev environment, local setup, local development',
    has: 'devcontainer, codespaces, docker compose',
    cues: 'on my laptop, on my machine, on my computer, new laptop, new machine, running locally',
  },
  {
    is: 'code generation, codegen, code generator',
    has: 'scaffold, scaffolding, boilerplate',
    cues: 'stub out, skeleton, starter',
  },
  {
    is: 'api integration, third party api, api client, client library, sdk',
    pair: ['api', 'call, consume, talk to, connect, hook up, external, wrapper'],
  },
  {
    is: 'regex, regular expression',
    has: 'grep, pattern matching',
    cues: 'find and replace, search and replace, match a string',
  },
  {
    is: 'formal verification, formal method, theorem proving, model checking',
    has: 'coq, lean 4, tla, proverif, smt, proof',
    cues: 'formally, mathematically, prove',
  },
  {
    is: 'conformance, spec compliance, traceability, unmet requirement, gap analysis',
    has: 'against the spec, against its spec, unimplemented',
    pair: [
      'spec, specification, requirements, whitepaper, prd',
      'match, meet, follow, deviate, missing, satisfy, implemented, says',
    ],
  },
];
