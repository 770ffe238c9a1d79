import { readJsonTree } from '../../files/json-tree.ts';
import type { Library } from '../../model/library.ts';
import type { PluginFile } from '../../model/plugin.ts';
import { maskSecrets } from '../../model/secrets.ts';

/** The headers whose values say what the client is or wants. Any other may say who it is. */
const OPEN_HEADER = /^(accept(-\w+)?|content-type|user-agent)$|-(version|client|toolsets|readonly)$/i;
const SECRET_NAME = /(token|secret|passw(or)?d|(api|access)key|cookie|(^|[_-])(pass|key|auth|pat|sig))$/i;
/** Only variables, with at most a scheme such as `Bearer` and no fallback value. */
const FROM_VARIABLES = /^(\w+ )?([\s:]*(\$\{[\w.:]+(:-)?\}|\$\w+))+$/;
const LOGIN = /\b(?!ssh:|git\+ssh:)([a-z][a-z\d+.-]{0,20}:\/\/)([^/\s@"']{1,500})@/gi;
const QUERY_VALUE = /([?&])([\w-]{1,60})=([^&#\s"']+)/g;
const HEADER_ARGUMENT =
  /((?:^|\s)(?:-H|--header)[ =]["']?)([\w-]+)(: ?)((?<=["'][\w-]+: ?)[^"'\n]+|(?:\w+ )?[^-"'\s][^"'\s]*)/g;
const SECRET_FLAG = /^--((?:[\w-]+-)?(?:token|secret|password|api-?key))$/i;
const SECRET_ARGUMENT = /(?<=^|\s)(--[\w-]{1,60}[ =]|[A-Z][A-Z\d_]{1,60}=)([^-"'\s][^"'\s]*)/g;

const variableFor = (name: string) => `\${${name.toUpperCase().replace(/\W/g, '_')}}`;
const isLiteral = (value: string) => value !== '' && !FROM_VARIABLES.test(value);
/** A switch or a file's path is no secret, whatever it is called. */
const isSecret = (name: string, value: string) =>
  SECRET_NAME.test(name) && !/^(true|false|\d?)$|^[./~]|\$/i.test(value);
const headerValue = (name: string, value: string) =>
  isLiteral(value) && !OPEN_HEADER.test(name) ? variableFor(name) : value;

/** An address, a command or any other text, without the logins and header values that are written out in it. */
export function textWithoutCredentials(text: string): string {
  return text
    .replace(LOGIN, (all, scheme: string, login: string) =>
      isLiteral(login.replace(/^[\w-]+:/, '')) ? scheme : all,
    )
    .replace(QUERY_VALUE, (all, mark: string, name: string, value: string) =>
      isSecret(name, value) ? `${mark}${name}=${variableFor(name)}` : all,
    )
    .replace(SECRET_ARGUMENT, (all, start: string, value: string) => {
      const name = start.startsWith('-') ? SECRET_FLAG.exec(start.slice(0, -1))?.[1] : start.slice(0, -1);
      return name && isSecret(name, value) ? start + variableFor(name) : all;
    })
    .replace(
      HEADER_ARGUMENT,
      (_, flag: string, name: string, colon: string, value: string) =>
        flag + name + colon + headerValue(name, value),
    );
}

/** A manifest's JSON, in which each credential has become a variable of its name, for the reader to set. */
export function withoutCredentials<Value>(value: Value, under = ''): Value {
  if (typeof value === 'string') return textWithoutCredentials(value) as Value;
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) {
    return value.map((item: unknown, index) => {
      const flag = SECRET_FLAG.exec(String(value[index - 1]))?.[1];
      if (flag && typeof item === 'string' && !item.startsWith('-') && isSecret(flag, item))
        return variableFor(flag);
      const [, name, text = ''] = /^([\w-]+): ?(.*)$/s.exec(String(item)) ?? [];
      const isHeader =
        name !== undefined && (/^(-H|--header)$/.test(String(value[index - 1])) || /headers$/i.test(under));
      return isHeader && headerValue(name, text) !== text
        ? `${name}: ${variableFor(name)}`
        : withoutCredentials(item, under);
    }) as Value;
  }
  const members = Object.entries(value).map(([name, item]: [string, unknown]) => {
    if (typeof item !== 'string') return [name, withoutCredentials(item, name)];
    if (/^(http_?)?headers$/i.test(under)) return [name, headerValue(name, item)];
    return [
      name,
      /^(env|oauth)$/.test(under) && isSecret(name, item) ? variableFor(name) : withoutCredentials(item),
    ];
  });
  return Object.fromEntries(members) as Value;
}

/** As `withoutCredentials`, for values whose file may be withheld, or never be published. Keys are masked too. */
export function publicValue<Value>(value: Value): Value {
  const mask = (_: string, item: unknown) => (typeof item === 'string' ? maskSecrets(item) : item);
  return JSON.parse(JSON.stringify(withoutCredentials(value), mask)) as Value;
}

/** What a file of manifests, hooks or servers holds without its credentials. Undefined if it has none, or is no such file. */
export function settingsWithoutCredentials(
  file: Omit<PluginFile, 'kind'> & Partial<PluginFile>,
  { remember }: Library,
): string | undefined {
  const isSetting =
    /^(manifest|hook|server)$/.test(file.kind ?? '') ||
    /(^|[/.])(mcp|hooks|plugin|marketplace)\.json$/.test(file.path);
  if (!isSetting || !file.path.endsWith('.json')) return undefined;
  return remember(['settings-without-credentials', file.digest ?? ''], () => {
    const { top, problem } = readJsonTree(Buffer.from(file.text ?? ''));
    const [before, after] = [top?.value, withoutCredentials(top?.value)].map((value) =>
      JSON.stringify(value, null, 2),
    );
    // Nothing can be said of the part of a file that cannot be parsed, and no agent can use it.
    return top && !problem && before === after ? undefined : `${after ?? '{}'}\n`;
  });
}
