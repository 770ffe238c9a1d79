// The built-in functions that only make or pass on a value.
import { eitherOf, joined, moduleNamed, textOf, type Invocation, type Value } from './value.ts';

const JOINS_PATH = /^(os\.path\.join|(pathlib\.)?(Pure)?Path|path\.(posix\.)?(join|resolve))$/;
const PASSES_ARGUMENT =
  /^(str|String|list|dict|URL|url\.URL|compile|util\.promisify|shlex\.(split|quote)|os\.path\.(expanduser|expandvars|abspath|realpath)|urllib\.parse\.urljoin)$/;
const PASSES_RECEIVER =
  /\.([lr]?strip|trim|expanduser|resolve|absolute|toString|replace|copy|as_posix|split)$/;

/** Undefined for any other function. */
export function plainResultOf({ name, receiver, args }: Invocation): Value | undefined {
  const [first = {}, second = {}] = args;
  if (
    /^(require|import|__import__|importlib\.import_module)$/.test(name) &&
    first.text &&
    !first.text.includes('://')
  )
    return moduleNamed(first.text);
  if (name === 'getattr' && first.origin) return { origin: `${first.origin}.${textOf(second)}` };
  if (/^((pathlib\.)?Path\.home|os\.homedir)$/.test(name)) return { text: '~' };
  if (name === 'shutil.which') return first;
  if (JOINS_PATH.test(name)) return args.length === 1 ? { ...first, origin: undefined } : joined(args, '/');
  if (name.endsWith('.joinpath')) return joined([receiver, ...args], '/');
  if (PASSES_ARGUMENT.test(name))
    return name.endsWith('URL') && args.length > 1 ? eitherOf([second, first]) : first;
  if (name.endsWith('.join') && (first.items ?? receiver.items))
    return joined(first.items ?? receiver.items ?? [], (first.items ? receiver : first).text ?? ',');
  if (name.endsWith('.format') && receiver.text) return receiver;
  if (name.endsWith('.get') && receiver.fields)
    return eitherOf([receiver.fields.get(first.text ?? '') ?? {}, second]);
  const isText = receiver.text !== undefined || receiver.origin === 'os.environ';
  return isText && PASSES_RECEIVER.test(name) ? receiver : undefined;
}
