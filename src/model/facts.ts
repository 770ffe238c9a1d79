import type { PluginFormat } from './agents.ts';
import type { Position } from './position.ts';
import type { Skill } from './skill.ts';

/** Enough of a skill to tell it from every other, as plain data. */
export type SkillRef = Pick<Skill, 'name' | 'path' | 'layer'>;

export function refTo({ name, path, layer }: SkillRef): SkillRef {
  return { name, path, layer };
}

/** Something that only reading the files can show. It has no words: a rule judges and words it. */
export type Fact = { location: string; position?: Position; skill?: SkillRef } & (
  LayoutFact | PinFact | InstalledFact | (PluginFault & { format: PluginFormat })
);

export type SkipReason =
  'link-leads-out' | 'link-broken' | 'submodule' | 'too-deep' | 'too-many-links' | 'unreadable';

type LayoutFact =
  | { kind: 'skipped'; reason: SkipReason }
  | { kind: 'read-failed'; code: string }
  | { kind: 'over-limit'; limit: 'skillFiles' | 'fileBytes' | 'skillBytes' }
  /** The location is a SKILL.md that keeps its folder private, whether or not that is a skill of the library. */
  | { kind: 'private-folder' }
  /** A real-looking key, in a file whose text is not kept. */
  | { kind: 'key'; name: string }
  | { kind: 'empty-folder'; folder: string }
  | { kind: 'empty-root'; root: string }
  | { kind: 'outside-roots'; count: number; roots: string[] }
  /** The location is the folder of an identical copy, for which the fact's skill stands. */
  | { kind: 'copy' }
  /** `first` is the location of the SKILL.md that had the name first. */
  | { kind: 'same-name'; name: string; first: string };

/** Of the skills that agents load on this machine. `files` are paths in the skill. */
type InstalledFact =
  | { kind: 'copies-differ'; name: string; copies: string[]; files: string[] }
  | { kind: 'installed-edit'; by: string; from: string; files: string[] }
  | ({ kind: 'over-budget'; agent: string; when: string } & Record<'skills' | 'tokens' | 'limit', number>);

export type PluginPathProblem =
  | 'missing'
  | 'outside'
  | 'no-dot-slash'
  | 'backslash'
  | 'no-skill'
  | 'not-folder'
  | 'not-markdown'
  | 'not-json';

/** What a JSON value should have been. */
export type ShapeName =
  | 'text'
  | 'name'
  | 'url'
  | 'boolean'
  | 'number'
  | 'positive'
  | 'choice'
  | 'list'
  | 'texts'
  | 'object'
  | 'person'
  | 'paths'
  | 'paths-or-object'
  | 'path-or-list'
  | 'source'
  | 'commit'
  | 'command'
  | 'dependency'
  | 'inline-hooks'
  | 'languages'
  | 'program'
  | 'when';

export interface FieldFault {
  /** The way to it from the file's top, such as `plugins[].name`. Empty for the top itself. */
  key: string;
  problem: 'missing' | 'type' | 'unknown';
  shape: ShapeName;
  /** The values that it may have, or for an unknown key, the known ones. */
  choices?: readonly string[];
}

/** A fault in a marketplace, a plugin's manifest, or a file of its hooks or servers. */
export type PluginFault =
  | { kind: 'plugin-json'; cause: string }
  | ({ kind: 'plugin-field'; stillLoads: boolean } & FieldFault)
  | { kind: 'plugin-path'; plugin: string; key: string; path: string; problem: PluginPathProblem }
  | { kind: 'plugin-renamed'; name: string; published: string }
  | { kind: 'plugin-repeated'; name: string; firstLine: number }
  | { kind: 'plugin-conflict'; plugin: string; manifest: string }
  /** A part that is there, and that Claude Code passes over without a word. */
  | { kind: 'plugin-unread'; reason: 'hidden-folder' | 'entry-servers' | 'other-servers'; path: string }
  | {
      kind: 'plugin-dependency';
      name: string;
      problem: 'unlisted' | 'other-marketplace' | 'version';
      range?: string;
    }
  | { kind: 'plugin-omitted'; plugin: string; root: string; marketplace: string };

/** `link` is also anything else that is no plain file. */
export type DriftKind = 'edited' | 'mode' | 'missing' | 'added' | 'link';

/** `source` is the name of an upstream source, and `folder` is where one of its skills is vendored. */
type PinFact =
  | { kind: 'not-vendored' | 'other-path' | 'other-choice'; source: string }
  /** With a `name`, other skills of the source have a licence. */
  | { kind: 'unlicensed'; source: string; name?: string; folder?: string }
  | { kind: 'license-restricted'; name: string; folder: string; isProprietary: boolean; statedIn: string }
  | { kind: 'no-longer-pinned'; slug: string }
  | { kind: 'other-origin' | 'other-pin'; source: string; wanted: string; locked: string }
  | { kind: 'not-locked' | 'not-listed'; source: string; name: string; folder: string }
  | { kind: 'stranded'; source: string; name: string; folder: string; pin: string }
  /** `patchable` names the skill or plugin that a patch could keep the change in. */
  | { kind: 'file-drift' | 'patch-drift'; drift: DriftKind; patchable?: string }
  | { kind: 'interrupted' }
  /** Without a `name`, it is the licence that the lock records wrongly. */
  | { kind: 'lock-unlike-source'; source: string; pin: string; name?: string }
  | { kind: 'lock-unlike-patch'; name: string; patch: string };
