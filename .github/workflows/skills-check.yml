name: Check skills

on: pull_request

permissions:
  contents: read

env:
  LIBRARY: .

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 15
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
      - name: Say what the change means
        continue-on-error: true
        run: skillsite diff "origin/$GITHUB_BASE_REF" --library "$LIBRARY" --format markdown >> "$GITHUB_STEP_SUMMARY"
      - name: Validate
        run: skillsite validate --since "origin/$GITHUB_BASE_REF" --library "$LIBRARY" --format github
      - name: Run the routing tests
        run: if [ -f "$LIBRARY/skillsite.tests.json" ]; then skillsite test --since "origin/$GITHUB_BASE_REF" --library "$LIBRARY"; fi
