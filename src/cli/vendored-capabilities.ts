import { inspectSkill } from '../capabilities/inspect.ts';
import { inspectionInBrief } from '../capabilities/report.ts';
import { onlyInstructs } from '../capabilities/summary.ts';
import { STATIC_READING } from '../model/capability.ts';
import { SkillsiteError } from '../model/errors.ts';
import { formatCount, printable } from '../model/text.ts';
import { cachedLibrary } from './cached-library.ts';
import { print, tell } from './output.ts';

/** Says what the skills that were just vendored into these folders of a source can do. */
export async function printVendoredCapabilities(
  folder: string | undefined,
  slug: string,
  added: string[],
): Promise<void> {
  const library = await cachedLibrary(folder, { lazy: true }).catch((error: unknown) => {
    if (!(error instanceof SkillsiteError)) throw error;
    tell(`warning: The new skills were not inspected, since the library cannot be read.\n  ${error.message}`);
  });
  if (!library) return;
  const inspected = library.skills
    .flatMap((skill) => [skill, ...skill.overrides])
    .filter(
      ({ vendored, parent, folderName }) =>
        vendored?.source.slug === slug && !parent && added.includes(folderName),
    )
    .map((skill) => ({ name: skill.name, inspection: inspectSkill(library, skill) }));
  const acting = inspected.filter(({ inspection }) => !onlyInstructs(inspection));
  const plain = inspected.length - acting.length;
  print(
    [
      '\nWhat they can do:',
      ...acting.map(
        ({ name, inspection }) =>
          `  - ${printable(name).replaceAll('\n', ' ')}: ${inspectionInBrief(inspection)}`,
      ),
      ...(plain > 0 ? [`  - ${formatCount(plain)} only instruct${plain === 1 ? 's' : ''}.`] : []),
      `${STATIC_READING} "skillsite inspect <name>" shows the lines.`,
    ].join('\n'),
  );
  if (library.approvalsFile && acting.length > 0)
    tell('After you review a skill, run: skillsite approve <name>');
}
