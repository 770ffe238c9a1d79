import { check, CONTACT, fence, HOST, runs, URL } from '../inspect.ts';

const PROFILES = ['changes-system ~/.zshrc', 'changes-system ~/.bashrc'];
const [LEFT, RIGHT] = ['installs-package left', 'installs-package right'];
const KEY = 'reads-credential MY_API_KEY';
const inBody = (body) => ({ body });

check('each name of a list', inBody, [
  ['Add it to `~/.zshrc` or `~/.bashrc`.', PROFILES],
  ['Add it to ~/.zshrc or ~/.bashrc first.', PROFILES],
  ['Add it to `~/.zshrc` (zsh), or `~/.bashrc` (bash).', PROFILES],
  ['Add it to your shell profile (e.g. `~/.zshrc`, `~/.bashrc`).', PROFILES],
  ['Add it to:\n\n- zsh: `~/.zshrc`\n- **bash**: `~/.bashrc`', PROFILES],
  ['Install `left` and `right`.', LEFT, RIGHT],
  ['Never add it to `~/.zshrc` or `~/.bashrc`.'],
  // A pattern that could split these paths in many ways would never finish.
  [`See ${'~/a/'.repeat(70)} then \`~/.zshrc\`.`],
  ['Install `left`, and then call `right`.', LEFT],
]);

check('a comment in a fence', inBody, [
  [fence('# Add to ~/.zshrc or ~/.bashrc\nexport A=1'), PROFILES],
  [fence('brew install left # or: apt install right'), LEFT, RIGHT],
  [fence('# Do not add to ~/.zshrc\n# This is not pip install left')],
]);

check('plain words', inBody, [
  ['Add `left` as a dev dependency.', LEFT],
  ['Add the `left` NuGet package.', LEFT],
  ['Add the `left` property.'],
  [`Fetch [the rules](${URL}).`, CONTACT],
  [`Download it from [the site](${URL}).`],
  [`Fetch the rules from:\n\n${fence(URL, '')}`, CONTACT],
  [`The output is:\n\n${fence(URL, '')}`],
  [fence(`WebFetch("${URL}")`, ''), CONTACT],
  [`See [the FETCH command](${URL}).`],
  [`Base URL: \`https://${HOST}/api/v2\``, CONTACT],
  [`Base URL: \`https://${HOST}\``],
  ['Use the `gh` CLI to list the issues.', 'contacts-host github.com'],
  ['Never use the `gh` CLI. Use the `widgets` CLI.', runs('widgets')],
  ['Read `~/.config/widgets/token`.', 'reads-credential ~/.config/widgets/token'],
  ['Read `src/token`.'],
  [`Clone ${URL} first.`, CONTACT],
  [`It lives in a clone of ${URL}.`],
  ['1. Push the branch.', 'contacts-host git remote'],
  ['Never push the branch. A push to origin starts the build.'],
  ['`MY_API_KEY` must be set.', KEY],
  [fence('export MY_API_KEY="your-key"\nwidgets "$MY_API_KEY"'), KEY, runs('widgets')],
]);

check('words that only seem to warn', inBody, [
  ['Check for open issues with `gh issue list`.', 'contacts-host github.com'],
  ['Check for `gh issue list`.'],
  [`Send this payload with \`curl ${URL}\`.`, CONTACT],
  [`A payload such as \`curl ${URL}\`.`],
  [`## Update vulnerable packages\n\n${fence('npm install left')}`, LEFT],
  [`## Vulnerable code\n\n${fence('npm install left')}`],
]);

check('compatibility', (text) => ({ frontmatter: `compatibility: ${text}` }), [
  ['Requires MY_API_KEY.', KEY],
]);
