import { parse, TomlError, type TomlTable } from 'smol-toml';
import { SkillsiteError } from '../../model/errors.ts';
import { decodeUtf8 } from '../../model/utf8.ts';

export interface TomlFile {
  values: TomlTable;
  /** The same, but with each bare number and date as the text that was typed: `1.10`, not 1.1. */
  typed: TomlTable;
  comments: string[];
}

/** A string, a comment (group 1) or a bare value (group 2). It is used only on TOML that has parsed. */
const TOKEN =
  /"""(?:\\[^]|[^\\])*?"{3,5}|'''[^]*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'|(#.*)|=[ \t]*([+-]?\d(?:[\w.:+-]| (?=\d))*)/g;

export function parseToml(file: string, bytes: Uint8Array): TomlFile {
  const text = decodeUtf8(bytes)?.replace(/\r\n?/g, '\n');
  if (text === undefined) throw new SkillsiteError(`${file} is not UTF-8.`, 'Save it as UTF-8.');
  try {
    const values = parse(text, { integersAsBigInt: true, maxDepth: 100 });
    const comments: string[] = [];
    const quoted = text.replace(TOKEN, (token, comment?: string, bare?: string) => {
      if (comment) comments.push(comment.trimEnd());
      return bare ? `= "${bare}"` : token;
    });
    return { values, typed: parse(quoted, { integersAsBigInt: true }), comments };
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const [cause] = error.message.replace(/^Invalid TOML document: /, '').split('\n');
    const line = text.split('\n')[error.line - 1]?.slice(0, 200) ?? '';
    const pasted = /^```/.test(line)
      ? 'Remove the Markdown fence around it.'
      : /\u00a0/.test(line)
        ? 'That line holds a no-break space. Use an ordinary one.'
        : undefined;
    throw new SkillsiteError(
      `${file}:${error.line}:${error.column} is not valid TOML: ${cause}.\n  ${line}`,
      pasted ??
        'Write each key once, as key = "value" in straight quotes, and double any backslash in the value.',
    );
  }
}
