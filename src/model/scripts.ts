import type { Skill, SkillFile } from './skill.ts';

/** `other` is any language whose code is not read. */
export type Language = 'shell' | 'powershell' | 'python' | 'javascript' | 'other';

type Described = Pick<SkillFile, 'path' | 'executable' | 'document' | 'text'>;

const BY_EXTENSION: [RegExp, Language][] = [
  [/\.(sh|bash|zsh|ksh|fish|command|bats)$/i, 'shell'],
  [/\.psm?1$/i, 'powershell'],
  [/\.pyw?$/i, 'python'],
  [/(?<!\.d)\.[cm]?[jt]s$/i, 'javascript'],
  [/\.(bat|cmd|vbs|rb|pl|php|lua|r|jl|applescript|scpt|csx|fsx|awk|tcl|nu|ipynb)$/i, 'other'],
  [/\.(exe|dll|so|dylib|jar|wasm|pyc|pyz|msi|appimage|node)$/i, 'other'],
  // Elsewhere these are samples, which must be built before they run.
  [/(^|\/)(scripts|bin|hooks)\/.*\.(go|cs|java|swift|rs|kts)$/i, 'other'],
];

const BY_INTERPRETER: [RegExp, Language][] = [
  [/\b(ba|z|k|da|fi)?sh\b/, 'shell'],
  [/\b(pwsh|powershell)\b/, 'powershell'],
  [/\b(python[\d.]*|uv)\b/, 'python'],
  [/\b(node|bun|deno|tsx|ts-node|npx|zx)\b/, 'javascript'],
];

/** The language of a script or binary program. Undefined for any other file. */
export function languageOf({ path, executable, document, text }: Described): Language | undefined {
  if (document || /\.(md|markdown)$/i.test(path)) return undefined;
  const shebang = /^#! ?\/.{0,200}/.exec(text ?? '')?.[0];
  const named = BY_EXTENSION.find(([pattern]) => pattern.test(path))?.[1];
  if (shebang) return BY_INTERPRETER.find(([pattern]) => pattern.test(shebang))?.[1] ?? named ?? 'other';
  if (named) return named;
  // Some disks mark every file as executable, so the bit says nothing of a file with the name of data.
  const isData = /\.(?!(bin|out|run|elf)$)[^./]+$|(^|\/)(licen[cs]e|notice|readme|copying|authors)$/i.test(
    path,
  );
  if (!executable || isData) return undefined;
  return text === undefined ? 'other' : 'shell';
}

/** Whether a file is a program that an agent may run, in whichever folder it lies. Pages and reports all ask here. */
export const isScript = (file: Described) => languageOf(file) !== undefined;

export const scriptsOf = (skill: Pick<Skill, 'files'>): SkillFile[] => skill.files.filter(isScript);
