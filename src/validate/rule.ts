import type { Preset } from '../model/config.ts';
import type { Severity } from '../model/diagnostic.ts';
import type { MarkdownDocument } from '../model/document.ts';
import type { Fact, SkillRef } from '../model/facts.ts';
import type { Suggestion } from '../model/finding.ts';
import type { Library } from '../model/library.ts';
import { wordsFrom, type Message, type MessageOf, type MessageTable, type Words } from '../model/messages.ts';
import type { Plugin } from '../model/plugin.ts';
import type { Position, Span } from '../model/position.ts';
import type { MarkdownFile, Skill, SkillFile } from '../model/skill.ts';
import type { Example } from './example.ts';
import type { Target } from '../model/agents.ts';
import { quoted } from './wording.ts';

export type Level = Severity | 'off';

export interface Context {
  library: Library;
  /** The skills that are being checked. A finding that belongs to any other is dropped. */
  skills: Skill[];
  targets: readonly Target[];
  ruleIds: string[];
  /** For a rule that reports only some of what it finds. Every finding is put to this test anyway. */
  isSilenced: (document: MarkdownDocument, rule: string, offset: number) => boolean;
  /** False when comments silence nothing. */
  inlineConfig: boolean;
  /** Set under `--since`. */
  change?: Change;
}

export interface Change {
  /** Each skill whose files changed, and the skill as it was. */
  edited: ReadonlyMap<Skill, Skill>;
  /** Each plugin whose contents changed, and the plugin as it was. */
  editedPlugins: ReadonlyMap<Plugin, Plugin>;
  /** The names that no skill has any more. */
  removed: ReadonlySet<string>;
  /** Each published skill whose name is gone, and the published skill that it became, if any. */
  successors: ReadonlyMap<Skill, Skill | undefined>;
}

/** What a check says beside its message. The rest of a finding follows from its rule and its file. */
export interface Details {
  /** Defaults to the skill that is being checked. */
  skill?: SkillRef;
  /** A file of the skill, or any location. Defaults to the file that is being checked. */
  file?: SkillFile | string;
  /** Within a Markdown file. */
  span?: Span;
  /** Within any other file. */
  position?: Position;
  /** The location of every other skill or file that the values tell of. An internal one keeps the finding off the site. */
  concerns?: string[];
  /** Shown in place of the remedy. */
  suggestion?: Suggestion | string;
  /** Text for `--fix` to put in place of the span. */
  replacement?: string;
  /** In place of the rule's own, where a key of the config asks for it. A severity set by rule id still wins. */
  severity?: Severity;
}

export type Fault = Message & Details;

export interface Rule<Table extends MessageTable = MessageTable, Said = Message> {
  /** Names the fault. */
  id: string;
  summary: string;
  reason: string;
  remedy: string;
  /** A rule that is off under `spec` belongs to the house standard. */
  severity: Severity | Record<Preset, Level>;
  /** Runs only under `--target` with one of these. */
  targets?: readonly Target[];
  /** Under `--target` with one of these, it is an error. */
  errorFor?: readonly Target[];
  /** A fault in the vendoring itself, which is the library's to fix whoever owns the skill. */
  vendoringFault?: boolean;
  /** It enforces a key of the config, which a vendored skill is not held to. */
  ownSkillsOnly?: boolean;
  fixable?: boolean;
  /** Run as tests, and shown in docs/rules.md. */
  failing: Example;
  passing: Example;
  /** Every sentence that it can say. One with no hint of its own gets the remedy. */
  messages: Table;
  /** Judges what the loader recorded. The fault lies where the fact does. */
  checkFact?(fact: Fact): (Said & Details) | false | undefined;
  /** Compares skills, or judges the whole. It runs every time. */
  checkLibrary?(context: Context): Iterable<Said & Details>;
  /**
   * What this and `checkFile` find is remembered, so they may read only the skill, the documents that
   * its links lead to, the config, and the names and paths of the other skills.
   */
  checkSkill?(skill: Skill, context: Context): Iterable<Said & Details>;
  checkFile?(file: MarkdownFile, skill: Skill, context: Context): Iterable<Said & Details>;
}

/** Holds each check to the ids and values of the rule's own messages. */
export function defineRule<Table extends MessageTable>(rule: Rule<Table, NoInfer<MessageOf<Table>>>): Rule {
  return rule as Rule;
}

export function wordsOf(rule: Rule, fault: Message & Pick<Details, 'suggestion'>): Words {
  const words = wordsFrom(rule.messages, fault, rule.remedy);
  const meant = suggestionOf(fault);
  return meant ? { ...words, hint: `Did you mean ${quoted(meant.text)}?` } : words;
}

export function suggestionOf({ suggestion }: Pick<Details, 'suggestion'>): Suggestion | undefined {
  return suggestion ? (typeof suggestion === 'string' ? { text: suggestion } : suggestion) : undefined;
}

export const HOUSE_ERROR = { skeleton: 'error', spec: 'off' } as const;
export const HOUSE_WARNING = { skeleton: 'warning', spec: 'off' } as const;
export const OPT_IN = { skeleton: 'off', spec: 'off' } as const;
export const LINK_SEVERITY = { skeleton: 'error', spec: 'warning' } as const;

export function levelUnder(preset: Preset, rule: Rule): Level {
  return typeof rule.severity === 'string' ? rule.severity : rule.severity[preset];
}

export function isHouseRule(rule: Rule): boolean {
  return levelUnder('spec', rule) === 'off';
}
