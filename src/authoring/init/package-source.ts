import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { isAbsolute, join, relative, resolve, sep } from 'node:path';
import { parse } from 'jsonc-parser';
import { z } from 'zod';
import { SkillsiteError } from '../../model/errors.ts';
import { withoutLogin } from '../../pins/credentials.ts';
import type { Repository } from './repository.ts';
import { literal } from './workflows.ts';

const dependencies = z.object({ skillsite: z.string().optional() }).optional();
const manifestSchema = z.object({ name: z.string().optional(), dependencies, devDependencies: dependencies });

const WORKSPACE = '${{ github.workspace }}';
/** Never a bare name or version: whatever a registry has under this name is someone else's. */
const ADDRESS = /^((git\+)?(https?|ssh):\/\/|git:\/\/|git@|(github|gitlab|bitbucket):)/;

/** What a workflow gives to `npm install`, where that can be told. */
export function packageSource({ top, library }: Repository, given?: string): string | undefined {
  if (given !== undefined) {
    const source = reachable(given, realpathSync('.'), top);
    if (source) return source;
    throw new SkillsiteError(
      `CI could not install skillsite from "${withoutLogin(given)}".`,
      'Give a git URL, the URL of a tarball, or the path of a tarball inside this repository.',
    );
  }
  for (const folder of [join(top, library), top]) {
    const file = join(folder, 'package.json');
    const { data } = manifestSchema.safeParse(existsSync(file) && parse(readFileSync(file, 'utf8')));
    if (data?.name === 'skillsite' && folder === top) return `git+file://${WORKSPACE}`;
    const declared = data?.devDependencies?.skillsite ?? data?.dependencies?.skillsite;
    if (declared) return reachable(declared, folder, top);
  }
  return undefined;
}

function reachable(spec: string, from: string, top: string): string | undefined {
  if (ADDRESS.test(spec)) return literal(withoutLogin(spec));
  const file = resolve(from, spec.replace(/^file:/, ''));
  const path = relative(top, file).replaceAll(sep, '/');
  const isInside = !path.startsWith('../') && !isAbsolute(path);
  return isInside && /\.(tgz|tar\.gz)$/.test(path) && existsSync(file)
    ? `${WORKSPACE}/${literal(path)}`
    : undefined;
}
