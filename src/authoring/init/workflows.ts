import { stringify } from 'yaml';
import { SkillsiteError } from '../../model/errors.ts';
import type { Repository } from './repository.ts';

export interface WorkflowFacts extends Repository {
  /** What `npm install` takes. Without it the workflows fail, and say what to set. */
  source?: string;
  /** The library has errors today, which would otherwise keep its site from being built. */
  allowErrors: boolean;
  /** It has MDX guides, which a build leaves out unless it may run their code. */
  mdx: boolean;
}

/** Text for a workflow, where GitHub evaluates `${{ }}` even inside quotes. */
export function literal(text: string): string {
  if (!text.includes('${{')) return text;
  throw new SkillsiteError(`A workflow cannot hold "${text}".`, 'Use a name without "${{".');
}

export const scalar = (text: string) =>
  stringify(text, { lineWidth: 0, blockQuote: false, singleQuote: true }).trimEnd();

export function setUp({ source = '' }: WorkflowFacts): string {
  return `      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          lfs: true
          submodules: recursive
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 24
          # The automatic cache fails in a repository that names npm and has no lockfile.
          package-manager-cache: false
      - name: Install skillsite
        env:
          # A git URL, best pinned with #<commit>, or a tarball. skillsite is not on a registry.
          SKILLSITE_PACKAGE: ${scalar(source)}
        run: |
          npm install --allow-git=root --allow-remote=root --prefix "$RUNNER_TEMP/skillsite" "\${SKILLSITE_PACKAGE:?Set it in this workflow to a git URL or a tarball.}"
          echo "$RUNNER_TEMP/skillsite/node_modules/.bin" >> "$GITHUB_PATH"`;
}

export function pullRequestWorkflow(facts: WorkflowFacts): string {
  return `name: Check skills

on: pull_request

permissions:
  contents: read

env:
  LIBRARY: ${scalar(literal(facts.library))}

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
${setUp(facts)}
      - name: Say what the change means
        continue-on-error: true
        run: skillsite diff "origin/$GITHUB_BASE_REF" --library "$LIBRARY" --format markdown >> "$GITHUB_STEP_SUMMARY"
      - name: Validate
        run: skillsite validate --since "origin/$GITHUB_BASE_REF" --library "$LIBRARY" --format github
      - name: Run the routing tests
        run: if [ -f "$LIBRARY/skillsite.tests.json" ]; then skillsite test --since "origin/$GITHUB_BASE_REF" --library "$LIBRARY"; fi
`;
}

export function pagesWorkflow(facts: WorkflowFacts): string {
  const [note, flag] = facts.allowErrors
    ? ['\n        # Drop --allow-errors once the library has none.', ' --allow-errors']
    : ['', ''];
  return `# In the repository's settings, set the source of Pages to GitHub Actions.
name: Publish skills

on:
  push:
    branches:
      - ${scalar(literal(facts.branch).replace(/[+!]/g, '\\$&'))}
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

env:
  LIBRARY: ${scalar(literal(facts.library))}

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read
      pages: read
    steps:
${setUp(facts)}
      - uses: actions/configure-pages@v6
        id: pages
      - name: Build the site
        env:
          ORIGIN: \${{ steps.pages.outputs.origin }}
          BASE_PATH: \${{ steps.pages.outputs.base_path }}${note}
        run: skillsite build --library "$LIBRARY" --out "$RUNNER_TEMP/site" --site "$ORIGIN" --base "$BASE_PATH/"${facts.mdx ? ' --mdx' : ''}${flag}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: \${{ runner.temp }}/site
          # Agents find skills through .well-known, which is otherwise dropped.
          include-hidden-files: true

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: \${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/deploy-pages@v5
        id: deployment
`;
}
