- id: skillsite
  name: skillsite validate
  description: Checks the Agent Skills that a commit changes or breaks.
  entry: skillsite validate --staged
  language: node
  # A commit that only deletes a skill hands over no file, and can still break links.
  always_run: true
  require_serial: true
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: 3.2.0
