import type { Scanner } from '../scanner.ts';
import type { ContextAt, Scan } from '../sighting.ts';
import {
  scanPackageJson,
  scanPyproject,
  scanRequirements,
  scanServers,
  scanServerSettings,
  scanTomlServers,
} from './manifests.ts';
import { scanDockerfile, scanMakefile, scanWorkflow } from './recipes.ts';

/** Files that are no programs, and yet tell a tool what to run or install. */
const FORMATS = {
  dockerfile: [/(^|[/.])(docker|container)file(\.(?!md$)[\w-]+)?$/i, scanDockerfile],
  makefile: [/(^|\/)((gnu)?makefile|justfile)$|\.mk$/i, scanMakefile],
  requirements: [/(^|\/)([\w-]*requirements[\w.-]*|requirements\/[\w-]+)\.(txt|in)$/i, scanRequirements],
  'package.json': [/(^|\/)package\.json$/, scanPackageJson],
  pyproject: [/(^|\/)pyproject\.toml$/, scanPyproject],
  toml: [/\.toml$/i, scanTomlServers],
  yaml: [/\.ya?ml$/i, scanWorkflow],
  'mcp.json': [/(^|\/)(\.?mcp([-_]config)?|plugin)\.json$/, scanServerSettings],
  json: [/\.json[c5]?$/i, scanServers],
} satisfies Record<string, [name: RegExp, read: (text: string, scan: Scan) => void]>;

export type ProjectFormat = keyof typeof FORMATS;

export const isProjectFormat = (name: string): name is ProjectFormat => Object.hasOwn(FORMATS, name);

export const projectFormatOf = (path: string) =>
  (Object.keys(FORMATS) as ProjectFormat[]).find((format) => FORMATS[format][0].test(path));

/** `start` is where the text begins in its file. */
export function scanProjectFile(
  format: ProjectFormat,
  text: string,
  start: number,
  contextAt: ContextAt,
  scanner: Scanner,
): void {
  // What these change is an image or a build machine, and not the user's system.
  const isElsewhere = format === 'dockerfile' || format === 'yaml';
  const scan = scanner.within(
    (offset, kind) => (isElsewhere && kind === 'changes-system' ? 'mention' : contextAt(offset, kind)),
    (offset) => start + offset,
  );
  FORMATS[format][1](text, scan);
}
