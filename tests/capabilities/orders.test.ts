import { check, CONTACT, fence, URL } from './inspect.ts';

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
  [`Base URL: \`${URL}\``, CONTACT],
  [`Clone ${URL} first.`, CONTACT],
  [`It lives in a clone of ${URL}.`],
  ['1. Push the branch.', 'contacts-host git remote'],
  ['Never push the branch. A push to origin starts the build.'],
  ['`MY_API_KEY` must be set.', KEY],
  [fence('export MY_API_KEY="your-key"\nwidgets "$MY_API_KEY"'), KEY],
]);

check('compatibility', (text) => ({ frontmatter: `compatibility: ${text}` }), [
  ['Requires MY_API_KEY.', KEY],
]);
