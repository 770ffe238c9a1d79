import { posix } from 'node:path';
import type { Skill } from '../model/skill.ts';

const INTERPRETER = /\b((ba|z)?sh|python[\d.]*|node|bun|ruby|perl|pwsh|source|(uv|deno) run)( +-\S+)* +\S*$/;
const LOOK_BACK = 200;

/** Whether the skill has an executable that its text does not always give to an interpreter. */
export function needsExecutableBit({ files }: Skill): boolean {
  const scripts = files.filter(({ executable, document }) => executable && !document);
  if (scripts.length === 0) return false;
  const text = files.map(({ document }) => document?.text ?? '').join('\n');
  return scripts.some(({ path }) => {
    const leadIns = text
      .split(posix.basename(path))
      .slice(0, -1)
      .map((before) => before.slice(-LOOK_BACK));
    const isRunBare = (leadIn: string) => /\.\/\S*$/.test(leadIn) && !INTERPRETER.test(leadIn);
    return !leadIns.some((leadIn) => INTERPRETER.test(leadIn)) || leadIns.some(isRunBare);
  });
}
