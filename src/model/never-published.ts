import { remembered } from './lazy.ts';

const CREDENTIALS = [
  /(^|\/)(\.env([._-][^/]*)?|[^/]+\.env|\.envrc(\.[^/]*)?|\.dev\.vars(\.[^/]*)?|\.secrets?)(\/|$)/i,
  // The logins of package managers, git, databases and other clients.
  /(^|\/)([._]netrc|\.(npmrc|yarnrc(\.yml)?|pypirc|git-credentials|pgpass|my\.cnf|htpasswd|s3cfg|boto|vault-token|terraformrc|dockercfg|authinfo))$/i,
  /(^|\/)(\.(ssh|aws|azure|gnupg|kube|docker|terraform|direnv)|\.config\/(gh|gcloud))\//i,
  /(^|\/)(\.?credentials(\.(json|toml|ya?ml|ini))?|\.?secrets?\.(json|toml|ya?ml)|client_secret[^/]*\.json|service[-_]?account[^/]*\.json|kubeconfig|(terraform|secrets?)\.tfvars|token\.(json|pickle)|\.codex\/auth\.json|oauth_creds\.json)$/i,
  /\.(tfstate(\.backup)?|auto\.tfvars|kdbx|keychain(-db)?)$|(^|\/)\.\w+_history$/i,
  // Private keys. A certificate is public, and its text is searched for a key like any other.
  /(^|\/)id_(rsa|dsa|ecdsa|ed25519)[\w-]*$|\.(key|p8|p12|pfx|ppk|jks|keystore)$|(^|\/)(?![^/]*(cert|chain|bundle|pub|root|\bca\b))[^/]*\.pem$/i,
  // One person's settings for an agent or a tool, such as `settings.local.json` and `CLAUDE.local.md`.
  /\.local\.(jsonc?|toml|ya?ml)$|(^|\/)((CLAUDE|AGENTS|GEMINI)\.(local|override)\.md|\.[^/]+\/[^/]+\.local\.md|\.claude\.json)$/i,
];
const TEMPLATE =
  /(^|\/)(example|sample|template)\.\w+$|[._-](example|sample|template)(\.(json|toml|ya?ml|md|env|tfvars))?$/i;

const LITTER = [
  /(^|\/)(\.DS_Store$|(node_modules|\.git|\.hg|\.svn|\.jj)\/)/i,
  // What Python and its tools leave where they ran. It holds the paths of that machine.
  /(^|\/)((__pycache__|\.venv|\.tox|\.\w+_cache|venv\/(bin|lib|lib64|scripts|include))\/|pyvenv\.cfg$)/i,
  // Editors' records of one person's work.
  /(^|\/)((\.idea|\.history|\.ipynb_checkpoints|\.specstory)\/|\.aider\.[\w.]*history)/i,
  // Swap and lock files of Vim, Kate, Emacs, Microsoft Office and LibreOffice.
  /\.(sw[op]|kate-swp)$|(^|\/)(\.[^/]+\.sw[a-px]|\.#[^/]+|~\$[^/]+|\.~lock\.[^/]+#)$/i,
  // Backups can hold text that the author has since removed.
  /(~|\.bak|\.orig)$/i,
  // Autosaves and unfinished saves of Emacs, GNOME's editors, nano and JetBrains.
  /(^|\/)(#[^/]+#|\.goutputstream-[^/]+)$|(\.save(\.\d+)?|___jb_(tmp|old|bak)___)$/i,
];

const anyOf = (patterns: RegExp[]) => new RegExp(patterns.map(({ source }) => source).join('|'), 'i');
const [CREDENTIAL, PRIVATE] = [anyOf(CREDENTIALS), anyOf(LITTER)];

/** A name on this list is only a first guard: the text of every published file is searched for keys. */
export const isCredentialFile = (path: string) => CREDENTIAL.test(path) && !TEMPLATE.test(path);

/** Whether a file stays out of every site, archive, answer and patch, even when git tracks it. */
export const isNeverPublished = remembered((path: string) => PRIVATE.test(path) || isCredentialFile(path));
