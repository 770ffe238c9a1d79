import { expect, test } from 'vitest';
import { executable } from '../support/folders.ts';
import { skill, skillText } from '../support/skills.ts';
import { check } from './examples.ts';

const json = JSON.stringify;
const manifest = { '.claude-plugin/plugin.json': json({ name: 'kit' }) };
const found = async (files, pattern) =>
  (await check(files))
    .filter(({ rule }) => pattern.test(rule))
    .map(({ rule, hint }) => (rule === 'variable-unset' ? /\{(\w+)/.exec(hint)[1] : rule));
const ROOT = '${CLAUDE_PLUGIN_ROOT}';

test.each([
  ['python3 "$SKILL_DIR/scripts/make.py"', ['CLAUDE_SKILL_DIR']],
  ['uv run ${CLAUDE_SKILL_ROOT}/other.py', ['CLAUDE_SKILL_DIR']],
  ['"$TOOLS"/scripts/make.py', ['CLAUDE_SKILL_DIR']],
  ['$CLAUDE_SKILL_DIR/scripts/make.py', ['CLAUDE_SKILL_DIR']],
  [`${ROOT}/scripts/make.py`, ['CLAUDE_SKILL_DIR']],
  ['${CLAUDE_SKILL_DIR}/scripts/make.py > $OUTPUT_DIR/out.txt', []],
  ['SKILL_DIR=$(pwd)\n$SKILL_DIR/scripts/make.py', []],
  ['# SKILL_DIR stands for the folder of this file\n$SKILL_DIR/scripts/make.py', []],
  ['${SKILL_DIR:-.}/scripts/make.py; $HOME/scripts/make.py', []],
])('outside a plugin, %j should use %j', async (command, working) => {
  const files = { ...skill('a', { intro: `~~~sh\n${command}\n~~~` }), 'skills/a/scripts/make.py': '' };
  expect(await found(files, /^variable/)).toEqual(working);
});

test.each([
  ['$PLUGIN_DIR/bin/make.py', ['CLAUDE_PLUGIN_ROOT']],
  ['$SKILL_DIR/bin/make.py', ['CLAUDE_PLUGIN_ROOT']],
  [`${ROOT}/bin/make.py`, []],
  ['D="${CLAUDE_PLUGIN_ROOT:+$CLAUDE_PLUGIN_ROOT/skills/a}"', []],
  ['D="${OTHER:-${CLAUDE_PLUGIN_ROOT}/bin}"; cat ${CLAUDE_PLUGIN_ROOT}/bin/${NAME}.py', []],
])('in a plugin, %j gives %j', async (command, faults) => {
  const text = `~~~sh\n${command}\n~~~`;
  for (const files of [skill('a', { intro: text }), { ...skill('a'), 'commands/go.md': text }])
    expect(await found({ ...manifest, ...files, 'bin/make.py': '' }, /^variable|^plugin/)).toEqual(faults);
});

test.each([
  [{ command: `"${ROOT}/plain.sh" --all` }, ['hook-not-executable']],
  [{ command: `cd /tmp && A=1 "${ROOT}"/plain.sh` }, ['hook-not-executable']],
  [{ command: `${ROOT}/plain.sh`, args: [] }, ['hook-not-executable']],
  [{ command: `"${ROOT}/run.sh" "${ROOT}/plain.sh"` }, []],
  [{ command: 'sh', args: [`${ROOT}/plain.sh`] }, []],
  [{ command: `sh ${ROOT}/plain.sh` }, ['hook-path-unquoted']],
  [{ command: 'echo "it\'s" $CLAUDE_PROJECT_DIR/x' }, ['hook-path-unquoted']],
  [{ command: `sh "$(dirname "${ROOT}/run.sh")/plain.sh"` }, []],
])('the hook %j gives %j', async (hook, rules) => {
  const hooks = { Stop: [{ hooks: [{ type: 'command', ...hook }] }] };
  const scripts = { ...manifest, 'plain.sh': 'true', 'run.sh': executable('true') };
  expect(await found({ ...scripts, ...skill('a'), 'hooks/hooks.json': json({ hooks }) }, /^hook/)).toEqual(
    rules,
  );
  expect(
    await found({ ...scripts, ...skill('a', { frontmatter: `hooks: ${json(hooks)}` }) }, /^hook/),
  ).toEqual(rules);
});

test('a plugin that is listed under three names has each fault once', async () => {
  const plugins = ['a', 'b', 'c'].map((name) => ({ name, source: './kit' }));
  const hooks = { Stop: [{ hooks: [{ type: 'command', command: `${ROOT}/gone.sh` }] }], Never: [] };
  const files = {
    '.claude-plugin/marketplace.json': json({ name: 'm', owner: { name: 'o' }, plugins }),
    'kit/.claude-plugin/plugin.json': json({ name: 'a', version: '1.0.0', workflows: './gone' }),
    'kit/.codex-plugin/plugin.json': json({ name: 'a', version: '2.0.0' }),
    'kit/hooks/hooks.json': json({ hooks }),
    'kit/agents/judge.md': '---\ndescription: [Judges\n---\n',
    'kit/skills/one/SKILL.md': skillText('one'),
  };
  expect((await found(files, /./)).sort()).toEqual([
    'hook-path-unquoted',
    'plugin-file-missing',
    'plugin-frontmatter-invalid',
    'plugin-manifest-invalid',
    'plugin-path-invalid',
    'plugin-version-mismatch',
  ]);
});

test.each([
  ['| a | b |\n|---|---|\n| `x || y` | z |', 1],
  ['- In a list:\n\n  a | b\n  --|--\n  `x | y` | z', 1],
  ['| `a|b` | c |\n|:--|--:|\n| x | y |', 1],
  ['> | a |\n> | - |\n> | ``x|`y`` |', 1],
  ['| a | b |\n|---|---|\n| `x` | `y` |\n| a ` here | and ` there |\n\n`x | y`', 0],
  ['~~~md\n| a |\n|---|\n| `x|y` |\n~~~', 0],
])('the table %j has %i split rows', async (intro, count) => {
  expect(await found(skill('a', { intro }), /^table/)).toHaveLength(count);
});

test.each([
  ['PreToolUse', '*.py', ['hook-matcher-invalid']],
  ['SessionStart', 'startup|(', ['hook-matcher-invalid']],
  ['PreToolUse', '*', []],
  ['PreToolUse', '', []],
  ['PostToolUse', '^(?!Read)mcp__.*', []],
  ['Stop', '*.py', []],
])('for %s, the matcher %j gives %j', async (event, matcher, rules) => {
  const hook = { type: 'command', command: 'true' };
  const hooks = { [event]: [{ matcher, hooks: [hook, { ...hook, command: 'false' }] }] };
  for (const files of [
    { ...skill('a'), 'hooks/hooks.json': json({ hooks }) },
    skill('a', { frontmatter: `hooks: ${json(hooks)}` }),
  ])
    expect(await found({ ...manifest, ...files }, /^hook/)).toEqual(rules);
});
