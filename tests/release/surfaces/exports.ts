import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { packageJson, packageRoot } from '../../support/command.ts';
import { faultyFiles } from '../sample-library.ts';
import { shapeOf } from '../shape.ts';
import { storedLibrary } from '../stored.ts';

export const importPackage = () => import(join(packageRoot, packageJson.exports['.'].default));

function namesIn(library) {
  const skills = library.skills.flatMap((skill) => [skill, ...skill.overrides]);
  return new Map([
    ...skills.map((skill) => [skill, 'Skill']),
    ...skills.flatMap((skill) => skill.files).map((file) => [file, 'SkillFile']),
  ]);
}

export async function exports() {
  const entry = await importPackage();
  const unvendored = storedLibrary({
    'skills/notes.md': '---\nname: notes\ndescription: See [[xlsx]].\n---\n[[xlsx]]\n',
  });
  rmSync(join(unvendored, 'upstream'), { recursive: true });

  const facts = [];
  for (const folder of [storedLibrary(faultyFiles), unvendored]) {
    const library = await entry.loadLibrary(folder);
    facts.push(
      ...shapeOf('loadLibrary()', library, namesIn(library)),
      ...shapeOf('loadLibrary().read()', await library.read('POLICY.md')),
      ...shapeOf('validate()', entry.validate(library)),
      ...shapeOf('validate(options)', entry.validate(library, { preset: 'spec', target: 'codex' })),
      ...library.notices.map(({ rule, file }) => `loadLibrary() notices ${rule} in ${file}`),
    );
  }
  const subpaths = Object.entries(packageJson.exports).filter(([, target]) =>
    [target.types, target.default ?? target].every((path) => !path || existsSync(join(packageRoot, path))),
  );
  return [
    ...facts,
    ...subpaths.map(([subpath]) => `package exports ${subpath}`),
    ...Object.entries(entry).map(([name, value]) => `export ${name}: ${typeof value}`),
    ...shapeOf('skillsite()', { ...entry.skillsite(), hooks: {} }),
  ];
}
