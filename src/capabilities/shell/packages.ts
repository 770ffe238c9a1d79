import { operandsOf, valueOf, type Call } from './call.ts';
import type { Word } from './parse.ts';

/** Each is matched against a command's name and its first operands. Every later operand is a package. */
const INSTALLS = [
  '(npm|pnpm|bun) (install|i|add)|yarn (global )?add|deno (install|add)|(ng|nx|astro) add',
  '(pip3?|pipx|(python[\\d.]*|py) pip|uv (pip|tool)|conda|mamba|micromamba) install|(uv|poetry|pdm|pixi) add|pipenv install|pip3? download|pipx inject',
  'cargo (install|binstall|add)|go (install|get)|gem install|bundle add|composer (global )?require',
  '(brew|apt|apt-get|dnf|yum|zypper|snap|port|winget|choco|scoop|opam|cabal|luarocks|pecl|nuget|vcpkg|mise|asdf|microdnf|tlmgr) install|apk add|(flutter|dart) pub add|expo install',
  'dotnet (add (\\S+ )?package|package add|(tool|new|workload) install)|gh extension install|az extension add|install-(module|package|psresource|script)',
  '(npm|pnpm|bun) (update|up)|(brew|winget|choco|pipx|uv tool) upgrade|brew reinstall|dotnet tool update|cargo \\+\\S+ install|update-module',
  '(gcloud components|kubectl krew|helm plugin|azd (extension|ext)|ansible-galaxy( collection| role)?|forge|sdk|nuget|conan) install|python[\\d.]* spacy download|(sf|heroku) plugins install|/plugin install',
  'wp (plugin|theme|package) install|ollama pull|(docker|podman) pull|rustup ((component|target) add|(toolchain )?install)|codeql pack download|(claude|copilot) plugin install',
];
/** Only the next operand is a package. */
const RUNS = 'npx|bunx|pnpx|uvx|(pnpm|yarn) dlx|npm exec|bun x|pipx run|uv tool run|(docker|podman) run|dnx';
/** Commands that install what a file lists. */
const MANIFESTS: [command: RegExp, file: string][] = [
  [/^((npm|pnpm|bun|yarn) (install|i)|npm ci|npm update)$/, 'package.json'],
  [/^(uv sync|(poetry|pdm) install)$/, 'pyproject.toml'],
  [/^composer (install|update)$/, 'composer.json'],
  [/^bundle install$/, 'Gemfile'],
  [/^go mod (download|tidy)$/, 'go.mod'],
  [/^pod install$/, 'Podfile'],
  [/^pipenv install$/, 'Pipfile'],
  [/^(flutter|dart) pub get$/, 'pubspec.yaml'],
  [/^(conda|mamba) env (create|update)\b/, 'the environment file'],
  [/^dotnet restore\b/, 'the project file'],
  [/^dotnet tool restore$/, 'dotnet-tools.json'],
  [/^cargo fetch$/, 'Cargo.toml'],
  [/^mix deps.get$/, 'mix.exs'],
  [/^forge install$/, '.gitmodules'],
  [/^codeql pack install\b/, 'qlpack.yml'],
  [/^brew bundle\b/, 'Brewfile'],
  [/^docker[ -]compose (\S+\.ya?ml )?(up|pull)\b/, 'the Compose file'],
];
/** Commands that install one thing, which they do not name as a package. */
const FIXED: [command: RegExp, name: string][] = [
  [/^((python[\d.]*|uv run|npx|bunx) )?playwright install\b/, 'Playwright browsers'],
  [/^(uv python|pyenv) install\b/, 'python'],
  [/^(nvm|fnm) install\b/, 'node'],
  [/^rbenv install\b/, 'ruby'],
  [/^az bicep (install|upgrade)\b/, 'bicep'],
];
/** Spares most commands a closer look: each of those above has one of these words near its start. */
const MAY_INSTALL =
  /install|\b(i|add|ci|get|run|x|dlx|exec|up|update|upgrade|sync|create|init|pull|require|restore|download|inject|tidy|fetch|bundle|npx|bunx|pnpx|uvx|dnx|pacman)\b/;
const INSTALLING = new RegExp(`^(?:${INSTALLS.join('|')})(?= |$)`);
const RUNNING = new RegExp(`^(?:${RUNS})(?= |$)`);
const WITH_VALUE =
  /^(-[rcCt]|--(requirement|constraint|(extra-)?index(-url)?|registry|prefix|target|python|group|features|version|git|branch|tag|path|filter|source|with|from|package|workspace|root|channel|optional|profile|component|platform|only-binary|no-binary[\w-]*|upgrade-strategy|extra|framework|architecture|init-[\w-]+|scope)|-(Scope|Repository|\w+Version|v))$/i;
const CONDA_VALUE = /^(-[ncp]|--(name|channel|prefix))$/;
const DOCKER_VALUE =
  /^(-[vepwuml]|--(volume|env[\w-]*|publish|workdir|user|name|network|mount|entrypoint|platform|memory|cpus|label|cap-\w+|gpus|add-host|security-opt|restart))$/;
/** Starts the subject that stands for all the packages of a file. */
export const LISTED_IN = 'those in ';
const MADE_UP =
  /^(package|pkg|foo|bar|name|x|owner\/repo|plugin-name|(package|pkg|module|library|tool|image)[-_]?(name|\d)|(my|your|some)[-_]?[\w-]*|<.*)$/i;

/** The packages that a command installs or runs from a registry, without their versions. */
export function packagesOf(call: Call): { name: string; offset: number }[] {
  if (!MAY_INSTALL.test(call.start)) return [];
  const { args, offset } = call;
  const name = call.program === '/plugin' ? call.program : call.name;
  const isDocker = name === 'docker' || name === 'podman';
  const operands = operandsOf(
    args,
    isDocker ? DOCKER_VALUE : /conda|mamba/.test(name) ? CONDA_VALUE : WITH_VALUE,
  );
  const start = [name, ...operands.slice(0, 3).map(({ text }) => text.replaceAll(' ', '_'))].join(' ');
  const after = (match: RegExpExecArray) => operands.slice(match[0].split(' ').length - 1);
  const named = (words: Word[]) => words.flatMap((word) => packageIn(word, isDocker));
  const extras = (/^uvx?$/.test(name) ? args : [])
    .filter((_, index) => args[index - 1]?.text === '--with')
    .flatMap((word) =>
      word.text
        .replace(/\[[\w,]*\]/g, '')
        .split(',')
        .map((text) => ({ ...word, text })),
    );
  const extension = valueOf(args, /^--install-extension$/);
  if (extension) return named([extension]);
  const starter = /^(?:npm (?:create|init)|(?:pnpm|yarn|bun) create) (@[\w-]+\/)?([a-z][\w-]*)/.exec(start);
  if (starter) return [{ name: `${starter[1] ?? ''}create-${starter[2]}`, offset }];
  if (/^go run \S+@/.test(start)) return named(operands.slice(1, 2));
  const fixed = FIXED.find(([command]) => command.test(start))?.[1];
  if (fixed)
    return [{ name: fixed, offset }, ...(/^(npx|bunx)$/.test(name) ? named(operands.slice(0, 1)) : [])];
  const repository =
    /^(cargo|gemini)$/.test(name) &&
    / install\b/.test(start) &&
    args.find(({ text }) => text.includes('://'));
  if (repository && operands.length <= (name === 'cargo' ? 1 : 3))
    return named([{ ...repository, text: `git+${repository.text}` }]);

  const running = RUNNING.exec(start);
  if (running) {
    if (args.some(({ text }) => text === '--no-install')) return [];
    const given = isDocker ? undefined : valueOf(args.slice(0, 3), /^(--from|--package|-p)$/);
    const [program, verb, source] = after(running);
    // These are themselves installers.
    const isAdding = /^(skills|nx|ng|astro|expo)(@\S+)? (add|install)$/.test(
      `${program?.text} ${verb?.text}`,
    );
    return named([given ?? program ?? [], (isAdding && source) || [], extras].flat());
  }
  if (name === 'pacman' && /^-Sy?u?$/.test(args[0]?.text ?? '')) return named(operands);
  const installing = INSTALLING.exec(start);
  const list = installing && /pip/.test(installing[0]) && valueOf(args, /^(-r|--requirement)$/);
  const given = installing ? untilProse(after(installing)) : extras;
  if (list) return [{ name: LISTED_IN + list.text.replace(/^.*\//, ''), offset }, ...named(given)];
  if (installing?.[0].includes('pip') && /^\.(\[|$)/.test(given[0]?.text ?? ''))
    return [{ name: `${LISTED_IN}pyproject.toml`, offset }];
  const isBare = !installing || after(installing).length === 0;
  const manifest = isBare ? MANIFESTS.find(([command]) => command.test(start))?.[1] : undefined;
  if (manifest) return [{ name: LISTED_IN + manifest, offset }];
  return named(given);
}

/** People write `brew install jq (macOS)` and `pip install x or y`. */
function untilProse(words: Word[]): Word[] {
  const end = words.findIndex(({ text }) => /^(or|OR|and|to|if|for|then|first|on|in|\/|→|—)$/.test(text));
  return end === -1 ? words : words.slice(0, end);
}

function packageIn({ text, offset }: Word, isImage: boolean): { name: string; offset: number }[] {
  const repository =
    /^(github|gitlab):[\w.-]+\/[\w.-]+/.exec(text)?.[0] ??
    /^git\+https:\/\/([\w.-]+\/[\w.-]+\/[\w.-]+)/.exec(text)?.[1]?.replace(/\.git$/, '');
  if (repository) return [{ name: repository, offset }];
  const spec = text.replace(/^(npm|jsr):/, '').slice(0, 300);
  const name = /^@?[A-Za-z\d][\w.+/-]*(?=$|[@=<>~![,;]|:(?!\/))/.exec(spec)?.[0];
  const isLocal =
    /\.(txt|whl|t?gz|deb|rpm|[cm]?[jt]s|py|json|csproj)$/.test(name ?? '') &&
    (name?.includes('/') || !name?.endsWith('.js'));
  if (!name || isLocal || MADE_UP.test(name) || /^[\d.]+$|[/-]$/.test(name)) return [];
  // An image with a plain name and no tag is most often one that was just built.
  return isImage && !/[/:]/.test(spec) ? [] : [{ name, offset }];
}
