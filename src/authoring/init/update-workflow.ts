import { literal, scalar, setUp, type WorkflowFacts } from './workflows.ts';

/** Once a week, moves every outdated source and opens one pull request, whose body is the update's report. A source that fails holds back no other. */
export function updateWorkflow(facts: WorkflowFacts): string {
  return `# In the repository's settings, under Actions, allow GitHub Actions to create pull requests.
name: Update vendored skills

on:
  schedule:
    - cron: '17 5 * * 1'
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: vendor-update

env:
  LIBRARY: ${scalar(literal(facts.library))}
  BRANCH: skillsite/vendor-update

jobs:
  update:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: write
      pull-requests: write
    steps:
${setUp(facts)}
      - name: Update the outdated sources
        run: |
          # Exit code 1 means that a source is outdated, and 2 that one could not be asked.
          skillsite vendor outdated --library "$LIBRARY" --format json > "$RUNNER_TEMP/outdated.json" || true
          node -e '
            for (const source of require(process.argv[1]).sources)
              if (source.status !== "current") console.log(source.slug, source.newerTags?.[0] ?? "");
          ' "$RUNNER_TEMP/outdated.json" > "$RUNNER_TEMP/outdated.txt"
          touch "$RUNNER_TEMP/failures.md" "$RUNNER_TEMP/updates.md"
          while read -r slug tag; do
            report=updates.md
            if ! skillsite vendor update "$slug" \${tag:+"--ref=$tag"} --library "$LIBRARY" --format markdown >> "$RUNNER_TEMP/updates.md" 2> "$RUNNER_TEMP/notes.txt"; then
              report=failures.md
              echo "## $slug was not updated" >> "$RUNNER_TEMP/$report"
            fi
            # Indented, a source's words stay text.
            sed '/^Fetching /d; s/^/    /' "$RUNNER_TEMP/notes.txt" > "$RUNNER_TEMP/notes.md"
            if [ -s "$RUNNER_TEMP/notes.md" ]; then
              { printf '\\nThe update of %s said:\\n\\n' "$slug"; cat "$RUNNER_TEMP/notes.md"; echo; } >> "$RUNNER_TEMP/$report"
            fi
          done < "$RUNNER_TEMP/outdated.txt"
          cat "$RUNNER_TEMP/failures.md" "$RUNNER_TEMP/updates.md" | tee -a "$GITHUB_STEP_SUMMARY" > "$RUNNER_TEMP/report.md"
      - name: Open the pull request
        env:
          # A pull request that this token opens starts no checks by itself. An app's token does.
          GH_TOKEN: \${{ github.token }}
        run: |
          git -C "$LIBRARY" add --all --force upstream upstream.json upstream.lock.json
          if git diff --cached --quiet; then exit 0; fi
          # GitHub refuses a longer body. The last line may be cut short, so it goes.
          if [ "$(wc -c < "$RUNNER_TEMP/report.md")" -gt 64000 ]; then
            head -c 64000 "$RUNNER_TEMP/report.md" | sed '$d' > "$RUNNER_TEMP/body.md"
            printf '\\nThe summary of the workflow run has the rest.\\n' >> "$RUNNER_TEMP/body.md"
          else
            cp "$RUNNER_TEMP/report.md" "$RUNNER_TEMP/body.md"
          fi
          git -c user.name='github-actions[bot]' -c user.email='41898282+github-actions[bot]@users.noreply.github.com' \\
            commit --quiet --message 'Update the vendored skills'
          gh auth setup-git
          git push --force origin "HEAD:refs/heads/$BRANCH"
          if [ -n "$(gh pr list --head "$BRANCH" --json number --jq '.[].number')" ]; then
            gh pr edit "$BRANCH" --body-file "$RUNNER_TEMP/body.md"
          else
            gh pr create --head "$BRANCH" --base "$GITHUB_REF_NAME" --title 'Update the vendored skills' --body-file "$RUNNER_TEMP/body.md"
          fi
      - name: Fail if a source was not updated
        run: |
          if [ -s "$RUNNER_TEMP/failures.md" ]; then grep '^## ' "$RUNNER_TEMP/failures.md"; exit 1; fi
`;
}
