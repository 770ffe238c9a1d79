# In the repository's settings, set the source of Pages to GitHub Actions.
name: Publish skills

on:
  push:
    branches:
      - main
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

env:
  LIBRARY: .

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v7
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
          SKILLSITE_PACKAGE: git+file://${{ github.workspace }}
        run: |
          npm install --allow-git=root --allow-remote=root --prefix "$RUNNER_TEMP/skillsite" "${SKILLSITE_PACKAGE:?Set it in this workflow to a git URL or a tarball.}"
          echo "$RUNNER_TEMP/skillsite/node_modules/.bin" >> "$GITHUB_PATH"
      - uses: actions/configure-pages@v6
        id: pages
      - name: Build the site
        env:
          ORIGIN: ${{ steps.pages.outputs.origin }}
          BASE_PATH: ${{ steps.pages.outputs.base_path }}
        run: skillsite build --library "$LIBRARY" --out "$RUNNER_TEMP/site" --site "$ORIGIN" --base "$BASE_PATH/"
      - uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ runner.temp }}/site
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
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/deploy-pages@v5
        id: deployment
