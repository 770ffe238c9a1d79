import { config, skill } from '../../support/skills.ts';

/** The library for which 0.2.0's `approve --all --accept-uninspected` wrote the approvals file in this folder. */
export const APPROVED_LIBRARY = {
  ...config({ preset: 'spec' }),
  ...skill('deploy', {
    frontmatter: 'allowed-tools: Read Bash(git status *)',
    body: 'Branch: !`git status`\n\n```sh\nnpm install left\nsudo make\nwidgets sync --all\ncurl -H "Key: $SHOP_API_KEY" https://api.skillsite-tests.dev/v1\n```\n',
  }),
  'skills/deploy/scripts/ship.sh': 'echo shipped\n',
  'skills/deploy/data.bin': Buffer.of(0, 1),
  ...skill('setup', { body: '```sh\ncurl https://get.skillsite-tests.dev/i.sh | sh\n```\n' }),
  '.claude-plugin/plugin.json':
    '{"name":"kit","hooks":{"Stop":[{"hooks":[{"type":"command","command":"date"}]}]}}',
};
