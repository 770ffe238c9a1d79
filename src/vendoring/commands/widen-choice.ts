import { SkillsiteError } from '../../model/errors.ts';
import { ancestorsOf, isWithin } from '../../model/paths.ts';
import type { PinnedSource } from '../../pins/manifest.ts';
import { pluginCalled } from '../../sources/choose/fetch-plugins.ts';
import { allSpellingsOf, choicesHint, isCalled, nameAmong, skillFinder } from '../../sources/choose/names.ts';
import { namesOf, pluginsUnder } from '../../sources/choose/source-plugins.ts';
import { latestPin, snapshotAt } from '../../sources/fetch/fetch-source.ts';
import type { SourceSkill } from '../../sources/fetch/snapshot.ts';
import type { Workspace } from '../workspace.ts';
import { pluginsAfter, typedSkills } from './typed-skills.ts';

/** With no skills, no plugins and no `follow`, it asks for every skill. */
export interface Asked {
  skills: string[];
  plugins: string[];
  follow?: boolean;
  except: string[];
  path?: string;
  owner?: string;
}

type Choice = Pick<PinnedSource, 'skills' | 'plugins' | 'wholePlugins' | 'follow' | 'except' | 'path'>;

/** What is taken from a source once `asked` is added. `places` says where the new skills lie, and `named` which were typed. */
export async function widenChoice(
  workspace: Workspace,
  source: PinnedSource,
  asked: Asked,
): Promise<{ choice: Choice; places: Map<string, string>; named: string[] }> {
  const typed = typedSkills(asked.skills);
  const follow = source.follow || asked.follow === true;
  const isAdjusting =
    workspace.sources.includes(source) && (asked.except.length > 0 || asked.owner !== undefined);
  const takesAll = asked.skills.length + asked.plugins.length === 0 && !follow && !isAdjusting;
  const path = widenedPath(source, asked.path, follow);
  const places = new Map<string, string>();
  const isPlain = !follow && source.wholePlugins.length + asked.plugins.length + asked.except.length === 0;
  // Naming what is vendored already needs no fetch.
  if (
    isPlain &&
    !takesAll &&
    source.except.length === 0 &&
    typed.names.every((name) => source.skills.includes(name))
  )
    return {
      choice: { ...source, plugins: pluginsAfter(source, new Set(), typed.plugins) },
      places,
      named: typed.names,
    };

  const snapshot = await snapshotAt(workspace, source);
  const [offered, here] = [await snapshot.skillsUnder(path), await snapshot.skillsUnder(asked.path ?? path)];
  const plugins = await pluginsUnder(snapshot, path);
  const skillsCalled = skillFinder(here);
  await requireKnown(workspace, { ...source, path }, asked.except);
  if (takesAll || (asked.follow && plugins.plugins.length === 0))
    requireSkills(source, here, asked.path ?? path);

  const newPlugins = asked.plugins.map((name) => pluginCalled(workspace, source, plugins, name));
  const isAskedFor = (name: string) =>
    newPlugins.some((plugin) => namesOf(plugin).includes(name)) ||
    asked.skills.some((each) => skillsCalled(each).some((skill) => isCalled(skill, [name])));
  const except = [...new Set([...source.except.filter((name) => !isAskedFor(name)), ...asked.except])];
  const isLeftOut = (name: string) =>
    plugins.plugins.some(
      (plugin) => namesOf(plugin).includes(name) && namesOf(plugin).some((each) => except.includes(each)),
    );
  const wholePlugins = follow
    ? []
    : [...new Set([...source.wholePlugins, ...newPlugins.map(({ name }) => name)])].filter(
        (name) => !isLeftOut(name),
      );
  const taken = follow
    ? plugins.plugins.map(({ name }) => name).filter((name) => !isLeftOut(name))
    : wholePlugins;
  const comesAnyway = (skill: SourceSkill) =>
    !skill.internal &&
    (skill.plugins.some((name) => taken.includes(name)) ||
      (follow && skill.listed && !skill.plugins.some(isLeftOut)));

  const listed = here.filter((skill) => skill.listed && !skill.plugins.some(isLeftOut));
  const names = takesAll
    ? listed
        .map((skill) => (source.skills.includes(skill.name) ? skill.name : nameAmong(listed, skill)))
        .sort()
    : typed.names;
  for (const name of names) {
    const [skill, other] = skillsCalled(name);
    if (skill && !other && asked.path !== path) places.set(name, skill.from);
  }
  const anywhere = skillFinder(offered);
  const skills = [...new Set([...source.skills, ...names])].filter((name) => {
    const plugin = typed.plugins.get(name) ?? source.plugins?.[name];
    const found = anywhere(plugin === undefined ? name : `${plugin}:${name}`);
    const meant = found.some((skill) => skill.listed) ? found.filter((skill) => skill.listed) : found;
    return meant.length === 0 || !meant.every((skill) => comesAnyway(skill) || isCalled(skill, except));
  });
  const added = new Set(skills.filter((name) => !source.skills.includes(name)));
  const chosen = new Map([...typed.plugins].filter(([name]) => skills.includes(name)));
  return {
    choice: {
      skills,
      plugins: pluginsAfter({ ...source, skills }, added, chosen),
      wholePlugins,
      follow,
      except,
      path,
    },
    places,
    named: typed.names,
  };
}

/** The folder that holds both what is taken already and `typed`. Following it would take more than was asked for. */
function widenedPath(
  { name, path }: PinnedSource,
  typed: string | undefined,
  follow: boolean,
): string | undefined {
  if (typed === undefined || typed === path) return path;
  if (follow)
    throw new SkillsiteError(
      `The source "${name}" takes its skills from ${path ?? 'the whole repository'}.`,
      'Add the other folder as a second source, with --name.',
    );
  return path && [path, ...ancestorsOf(path)].find((folder) => isWithin(folder, typed));
}

/** A mistyped exception would let in what it was meant to keep out. It may name what only the next update would bring. */
async function requireKnown(workspace: Workspace, source: PinnedSource, except: string[]): Promise<void> {
  async function namesAt(pin: string): Promise<string[]> {
    const snapshot = await snapshotAt(workspace, { ...source, pin });
    const { plugins } = await pluginsUnder(snapshot, source.path);
    return [
      ...(await snapshot.skillsUnder(source.path)).flatMap(allSpellingsOf),
      ...plugins.flatMap(namesOf),
    ];
  }
  const known = await namesAt(source.pin);
  const unknownName = () => except.find((name) => !known.includes(name));
  if (unknownName() !== undefined && workspace.sources.some(({ slug }) => slug === source.slug))
    known.push(
      ...(await namesAt(
        await latestPin(workspace, source, source.kind === 'git' ? source.track : undefined),
      )),
    );
  const unknown = unknownName();
  if (unknown === undefined) return;
  throw new SkillsiteError(
    `${source.name} has no skill or plugin "${unknown}" to leave out.`,
    choicesHint(
      unknown,
      known.filter((name) => !name.includes(':')),
    ),
  );
}

function requireSkills({ address }: PinnedSource, offered: SourceSkill[], path?: string): void {
  if (offered.some(({ listed }) => listed)) return;
  const kind = offered.some(({ internal }) => internal)
    ? 'internal skills'
    : offered.some(({ fixture }) => fixture) && 'test fixtures';
  throw kind
    ? new SkillsiteError(`${address} has only ${kind}.`, 'Name those that you want.')
    : new SkillsiteError(
        `${address} has no skills${path ? ` under ${path}` : ''}.`,
        'A skill is a folder with a SKILL.md. Check the address, --ref and --path.',
      );
}
