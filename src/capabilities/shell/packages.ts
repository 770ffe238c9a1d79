import { LISTED_IN } from '../clients.ts';
import { argsAfter, fitOf, operandsOf, valueOf, type Call } from './call.ts';
import type { Word } from './parse.ts';

const WITH_VALUE =
  /^(-[rcCt]|--(requirement|constraint|(extra-)?index(-url)?|registry|prefix|target|python|group|features|version|branch|tag|path|filter|source|with|from|package|workspace|root|channel|optional|profile|component|platform|only-binary|no-binary[\w-]*|upgrade-strategy|extra|framework|architecture|init-[\w-]+|scope|skill|agent|template)|-(Scope|Repository|\w+Version|v))$/i;
const CONDA_VALUE = /^(-[ncp]|--(name|channel|prefix))$/;
const DOCKER_VALUE =
  /^(-[vepwuml]|--(volume|env[\w-]*|publish|workdir|user|name|network|mount|entrypoint|platform|memory|cpus|label|cap-\w+|gpus|add-host|security-opt|restart))$/;

const isDocker = ({ name }: Call) => name === 'docker' || name === 'podman';

/** The word that names the package which a command such as `npx` runs. */
export function packageRunBy(call: Call): Word | undefined {
  const fit = fitOf(call, 'runs-package');
  return fit && operandsOf(argsAfter(call, fit), isDocker(call) ? DOCKER_VALUE : WITH_VALUE)[0];
}

/** The packages that a command installs or runs from a registry, without their versions. */
export function packagesOf(call: Call): Pick<Word, 'text' | 'offset'>[] {
  const { name, args, offset } = call;
  const extras = (name === 'uv' || name === 'uvx' ? args : [])
    .filter((_, at) => args[at - 1]?.text === '--with')
    .flatMap((word) =>
      word.text
        .replace(/\[[\w,]*\]/g, '')
        .split(',')
        .map((text) => ({ ...word, text })),
    );
  const named = (words: Word[]) => [...words, ...extras].flatMap((word) => packageIn(word, isDocker(call)));
  const [fixed, installing, run] = [
    fitOf(call, 'installs-subject'),
    fitOf(call, 'installs'),
    packageRunBy(call),
  ];
  if (fixed?.subject) return [{ text: fixed.subject, offset }];
  if (run && !args.some(({ text }) => text === '--no-install')) {
    const given = isDocker(call) ? undefined : valueOf(args.slice(0, 3), /^(--from|--package|-p)$/);
    const isStarter = /^(create|init)$/.test(args[0]?.text ?? '') && !name.endsWith('x');
    return named([
      isStarter ? { ...run, text: run.text.replace(/^(@[\w-]+\/)?(?!@)/, '$1create-') } : (given ?? run),
    ]);
  }
  if (!installing) return named(name === 'go' ? args.filter(({ text }) => /^\S+\/\S+@/.test(text)) : []);

  const rest = argsAfter(call, installing);
  const given = untilProse(operandsOf(rest, /conda|mamba/.test(name) ? CONDA_VALUE : WITH_VALUE));
  const list = valueOf(rest, /^(-r|--requirement)$/)?.text.replace(/^.*\//, '');
  const isWhole = given.length === 0 || /^\.(\[|\/?$)/.test(given[0]?.text ?? '');
  const listed = list ? LISTED_IN + list : isWhole && installing.subject;
  return [...(listed ? [{ text: listed, offset }] : []), ...named(given)];
}

/** People write `brew install jq (macOS)` and `pip install x or y`. */
function untilProse(words: Word[]): Word[] {
  const end = words.findIndex(
    ({ text }, at) => at > 0 && /^(or|OR|and|to|if|for|then|first|on|in|\/|→|—)$/.test(text),
  );
  return end === -1 ? words : words.slice(0, end);
}

function packageIn({ text: written, offset }: Word, isImage: boolean): Pick<Word, 'text' | 'offset'>[] {
  // In `left@<address>` the name is only a label.
  const text = written.replace(/^@?[\w./[\]-]{1,200} ?@ ?(?=git|https?:|[\w-]+\/)/, '');
  const repository =
    /^(github|gitlab):[\w.-]+\/[\w.-]+/.exec(text)?.[0] ??
    /^(?:git\+)?https?:\/\/([^\s@#?]+)/.exec(text)?.[1]?.replace(/\.git$/, '');
  if (repository) return [{ text: repository, offset }];
  const spec = text.replace(/^(npm|jsr):/, '').slice(0, 300);
  // An alias, as in `left@npm:right`, installs the second package.
  const name = /^@?[A-Za-z\d][\w.+/-]*(?=$|[@=<>~![,;]|:(?!\/))/.exec(spec.replace(/^.+@npm:/, ''))?.[0];
  const isLocal = /\.(txt|whl|t?gz|deb|rpm|py|json|csproj)$|\/.*\.[cm]?[jt]s$/.test(name ?? '');
  if (!name || isLocal || /^[\d.]+$|[/-]$/.test(name)) return [];
  // An image with a plain name and no tag is most often one that was just built.
  return isImage && !/[/:]/.test(spec) ? [] : [{ text: name, offset }];
}
