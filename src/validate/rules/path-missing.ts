import { posix } from 'node:path';
import { perSkill } from '../../library/link/skill-key.ts';
import { oncePer } from '../../model/lazy.ts';
import type { Library } from '../../model/library.ts';
import { ancestorsOf } from '../../model/paths.ts';
import { isMarkdownFile, type Link, type MarkdownFile, type Skill } from '../../model/skill.ts';
import { withBody } from '../example.ts';
import { isStandIn, isTemplate, nearestFile, nearestSkill } from '../link-faults.ts';
import { holdsWord } from '../mentions.ts';
import { contextOf, teachesSkills, worksInClone, type PathContext } from '../path-context.ts';
import { defineRule } from '../rule.ts';
import { quoted } from '../wording.ts';

const SURELY_BUNDLED = /^(\$\{?\w*SKILL_DIR|\{baseDir\})|^(\.\.\/)+[^/]+\/SKILL\.md/;
/** A worked example tells of the files of some other project. */
const WORKED_EXAMPLE = /(^|[/._-])(examples?|samples?)([/._-]|$)|(^|\/)changelog\.md$/i;

const files = { 'skills/deploy/references/hosts.md': '# Hosts\n' };

export const pathMissing = defineRule({
  id: 'path-missing',
  summary: "A path in backticks points into the skill's own folders, at a file that is not there.",
  reason:
    "The agent is told to read or run a file that it does not have. The rule passes over paths in the reader's project, in the plugin or in a skill that the text names, files that are to be created, and the examples in a skill about writing skills.",
  remedy: 'Correct the path, or add the file.',
  severity: 'warning',
  failing: withBody('Read `references/servers.md`, then edit `src/config.ts`.', files),
  passing: withBody('Read `references/hosts.md`, then edit `src/config.ts`.', files),
  messages: {
    missing: ({ path }: { path: string }) => `There is no file ${quoted(path)}.`,
  },
  *checkLibrary({ library, skills }) {
    for (const skill of skills) {
      for (const { file, index, location, passage } of suspectsIn(skill)) {
        const link = skill.files[file]?.links[index];
        if (!link || liesElsewhere(pathOf(link), passage, skill, library)) continue;
        yield {
          messageId: 'missing',
          values: { path: link.value },
          concerns: [location],
          suggestion: nearestFile(location, skill) ?? nearestSkill(link, library),
          skill,
          file: skill.files[file],
          span: link,
        };
      }
    }
  },
});

/** The paths that the skill's own text gives no excuse for, each by the index of its file and link. */
const suspectsIn = perSkill((skill) =>
  skill.files.flatMap((file, fileIndex) => {
    if (!isMarkdownFile(file) || isTemplate(file)) return [];
    return file.links.flatMap((link, index) => {
      const { target } = link;
      if (link.kind !== 'code' || target.kind !== 'missing' || target.caseMatch) return [];
      // A path from the plugin's top has a rule of its own.
      if (
        !/\/.*\.\w+$/.test(link.value.replace(/#.*/, '')) ||
        link.value.includes('PLUGIN_ROOT') ||
        isStandIn(link)
      )
        return [];
      const context = contextOf(link, file.document);
      if (context.mayBeAbsent || !isMeantAsBundled(link, context, file, skill)) return [];
      if (worksInClone(skill) || (teachesSkills(skill) && !nearestFile(target.location, skill))) return [];
      return { file: fileIndex, index, location: target.location, passage: context.passage };
    });
  }),
);

const pathOf = ({ value }: Link) => posix.normalize(value.replace(/#.*|^\$?\{?\w*(DIR|Dir)\}?\//g, ''));

function isMeantAsBundled(link: Link, context: PathContext, file: MarkdownFile, skill: Skill): boolean {
  const path = pathOf(link);
  if (SURELY_BUNDLED.test(link.value) || (file === skill.entry && /^references\/.*\.md$/.test(path)))
    return true;
  if (WORKED_EXAMPLE.test(file.path)) return false;
  // The spec names these folders, so they count even when the whole folder was lost.
  if (/^(assets|references)\//.test(path) && (context.isPointedAt || context.isListedAsBundled)) return true;
  const folder = posix.dirname(path.startsWith('..') ? posix.join(file.path, '..', path) : path);
  // Projects have these too, so a bundled folder of that name proves nothing.
  if (/^(\.|(src|docs?|tests?|lib|config|public)(\/|$))/.test(folder)) return false;
  // Codex's `agents/openai.yaml` does not make `agents/` a folder of the skill's own documents.
  return skill.files.some(
    (other) => other.path.startsWith(`${folder}/`) && other.path !== 'agents/openai.yaml',
  );
}

/** In a folder above the skill, such as its plugin's, or in another skill that the passage names. */
function liesElsewhere(path: string, passage: string, skill: Skill, { skills, locations }: Library): boolean {
  const holds = (folder: string) => locations.has(posix.join(folder, path));
  if (!fileNamesIn(locations).has(posix.basename(path))) return false;
  return (
    (!path.startsWith('..') && ancestorsOf(skill.path).some(holds)) ||
    skills.some(
      (other) =>
        other !== skill &&
        holds(other.path) &&
        [other.name, other.folderName].some((word) => holdsWord(passage, word)),
    )
  );
}

/** Most missing files have no namesake anywhere, which spares asking every skill. */
const fileNamesIn = oncePer(
  (locations: Library['locations']) => new Set(Array.from(locations, (location) => posix.basename(location))),
);
