import { posix } from 'node:path';
import type { Library } from '../../model/library.ts';
import { isWithin, pathFrom } from '../../model/paths.ts';
import type { Plugin, PluginFile } from '../../model/plugin.ts';
import type { SkillFile } from '../../model/skill.ts';
import { isMediaName } from '../../model/media.ts';
import { mentionedPaths, type Mention } from './mentioned-paths.ts';

/** What agents load without being told, besides agents and commands. A project's own code may lie in folders of these names. */
const USUAL_PARTS =
  /^((bin|com\.[\w.]+)\/|(output-styles|rules)\/.+\.mdc?$|(hooks|monitors|themes)\/[^/]+\.json$|workflows\/[^/]+\.js$|commands\/.+\.toml$|agents\/openai\.yaml$|(\.?mcp|\.lsp|\.app|hooks|settings)\.json$)/;
/** What a program at the plugin's top needs in order to start. */
const PROJECT_FILES =
  /^(package(-lock)?\.json|bun\.lockb?|deno\.jsonc?|tsconfig\.json|pyproject\.toml|uv\.lock|requirements\.txt|go\.(mod|sum))$/;
const ENDINGS = ['', '.js', '.mjs', '.cjs', '.ts', '.py', '.json', '.sh'];

const isProse = (path: string) => /\.(md|markdown|mdc|txt)$/i.test(path);

/**
 * A plugin's parts, its readme with its pictures, its licence, and all that the parts and skills use. A file that is
 * named from the plugin's folder, or by a program, brings its folder, since programs find their neighbours in ways
 * that no search can follow. Only the files that are named are searched in turn.
 */
export function usedFiles(plugin: Plugin, library: Library): Set<PluginFile> {
  const { root = '.', files } = plugin;
  const byPath = new Map(files.map((file) => [file.path, file]));
  const inFolder = (folder: string) => files.filter(({ path }) => isWithin(folder, path));
  const isPart = ({ kind, path, location }: PluginFile) =>
    (kind === 'hook' ? plugin.hooks.length > 0 : kind !== 'script' && kind !== 'other') ||
    USUAL_PARTS.test(path) ||
    location !== posix.join(root, path);
  const searched = new Set(files.filter(isPart));
  const used = new Set(searched);
  const seen = new Set<string>();

  function take(path: string, bringsFolder: boolean): void {
    if (path === '.' || isWithin('..', path) || seen.has(`${bringsFolder} ${path}`)) return;
    seen.add(`${bringsFolder} ${path}`);
    const stem = path.replace(/\.js$/, '');
    const file = byPath.get(path) ?? ENDINGS.map((ending) => byPath.get(stem + ending)).find(Boolean);
    for (const named of file ? [file] : inFolder(path)) {
      searched.add(named);
      used.add(named);
    }
    if (!file || !bringsFolder) return;
    const folder = posix.dirname(file.path);
    const beside = folder === '.' ? [] : inFolder(folder);
    const toStart = file.kind === 'script' ? files.filter(({ path }) => PROJECT_FILES.test(path)) : [];
    for (const other of [...beside, ...toStart]) used.add(other);
  }

  function follow(mentions: Mention[], folders: string[], isProgram: boolean): void {
    // A program that works out where the plugin's top is may name any file from there.
    const findsTop =
      isProgram &&
      mentions.some(
        ({ path }) => path.startsWith('..') && folders.some((at) => posix.join(at, path, '.') === '.'),
      );
    for (const { path, from } of mentions) {
      for (const folder of from === 'top'
        ? ['.']
        : from === 'here' && !findsTop
          ? folders
          : [...folders, '.'])
        take(posix.join(folder, path, '.'), isProgram || from === 'top');
    }
  }
  const mentionsIn = (file: Pick<SkillFile, 'path' | 'digest' | 'text' | 'document'>) =>
    library.remember(['mentioned-paths', String(isProse(file.path)), file.digest ?? ''], () =>
      mentionedPaths(file.document?.text ?? file.text ?? '', isProse(file.path)),
    );

  follow(mentionedPaths(JSON.stringify(plugin.definition), false), ['.'], true);
  for (const skill of plugin.skills) {
    const folder = plugin.skillFolders[skill.path] ?? skill.path;
    if (!isWithin(root, folder) || used.size === files.length) continue;
    const top = pathFrom(root, folder);
    for (const file of skill.files)
      follow(mentionsIn(file), [top, posix.dirname(posix.join(top, file.path))], !isProse(file.path));
  }
  for (const file of searched) {
    const { kind, path, text = '' } = file;
    if (kind === 'readme') {
      for (const [, picture = ''] of text.matchAll(/(?:\]\(<?|\]:\s|src(?:set)?=["'])([^\s"')>#?]+)/g))
        if (isMediaName(picture) || /\.svg$/i.test(picture))
          take(posix.join('.', picture.replaceAll('%20', ' ')), false);
    } else if (kind !== 'license' && !/marketplace\.json$|^package/.test(path)) {
      // Agents start hooks and servers from the plugin's folder, and a manifest's paths start there.
      const isSetting = /\.json$/.test(path) && isPart(file);
      follow(mentionsIn(file), [isSetting ? '.' : posix.dirname(path)], !isProse(path));
    }
  }
  return used;
}
