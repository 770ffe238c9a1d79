import type { MarkdownDocument } from '../model/document.ts';
import type { Link, Skill } from '../model/skill.ts';

/** What the words around a path in backticks say about it. */
export interface PathContext {
  /** The reader is sent to the file, as by "see" or "load". */
  isPointedAt: boolean;
  /** It opens an item under a heading such as "Bundled resources". */
  isListedAsBundled: boolean;
  /** It is an example, is optional, is yet to be written, or is said to lie elsewhere. */
  mayBeAbsent: boolean;
  /** From the heading above it to the end of its paragraph. */
  passage: string;
}

const POINTS_AT =
  /\b(see|read|load|consult|follow|refer to|copy|start from|use the template|templates? (in|at)|(reference|template|schema|details?)s?\W*:|(documented|described|defined|listed|found|provided|are|is) (in|at))[\s:*(]*(also |the (\w+ ){0,3}(in |at |from )?)?[*_]*$|(参考|参见|详见|阅读)[：:]?\s*$/i;
const IS_EXAMPLE =
  /\b(e\.g\.|i\.e\.|for (example|instance)|such as|like|suppose|imagine)(?!\w)|\b(examples?|good|bad|wrong|avoid)\W*:|\b(example|good|bad)[\s*(]+$|例如|比如/i;
const IS_MADE =
  /\b(creat(e[sd]?|ing)|generat(e[sd]?|ing)|writ(es?|ing|ten)|sav(e[sd]?|ing)|add(s|ing)?|produce[sd]?|outputs?|emits?|scaffolds?|new)\b|\b(cop(y|ies)|move|rename|export|download|extract|put|place|store|record|append)s?\b.*\b(to|as|in|into|at|under)\W*$|→\s*$|创建|生成|新建|保存|写入/i;
const IS_MADE_AFTER =
  /^[\s*(,—–-]*((file )?(is|are|gets?|will be|to be) (auto-?)?(created|generated|written)|(auto-?)?(created|generated)\b|optional\b|if (it |one )?(present|exists?|available|any)|(exists?|is (present|missing|absent)|does(n't| not) exist)|(\w+ ){0,8}would\b)/i;
const ELSEWHERE_BEFORE =
  /(?<!\b(this|the) )\b(skill|plugin|project|repo(sitory)?|app|user)(['’]s|:)\s*(own )?$|[`*]['’]s\s*$|\b(project|repo(sitory)?|user)['’]s\s*$|\byour (own )?$/i;
const ELSEWHERE_AFTER =
  /^[\s*(]*(in|from|of|under) (the |your |a )?(?!this\b)(\S+ (skill|plugin)|(\S+ )?(project|repo(sitory)?|app))\b/i;
const BUNDLE_HEADING = /\b(bundled|resources|assets|references?|(supporting|included) files)\b/i;
const OUTPUT_HEADING = /\b(outputs?|deliverables?|generated|created|artifacts?)\b/i;

export function contextOf(link: Link, { text, headings }: MarkdownDocument): PathContext {
  const lead = text.slice(Math.max(link.context.start, link.start - 300), link.start);
  // A word inside another code span is no part of the sentence.
  const words = lead.replace(/`[^`]*`/g, '`_`');
  const before = words.split(/(?<!\be\.g|\bi\.e)[.!?]\s|[。；]/).at(-1) ?? '';
  const after = text.slice(link.end, Math.min(link.context.end, link.end + 120));
  const heading = headings.findLast(({ start }) => start <= link.start);
  const title = heading?.text ?? '';
  const isPointedAt = POINTS_AT.test(before);
  return {
    isPointedAt,
    isListedAsBundled: /^[\s*_|]*$/.test(lead) && BUNDLE_HEADING.test(title),
    mayBeAbsent:
      IS_EXAMPLE.test(before) ||
      IS_MADE_AFTER.test(after) ||
      ELSEWHERE_BEFORE.test(before) ||
      ELSEWHERE_AFTER.test(after) ||
      (!isPointedAt && (IS_MADE.test(before) || OUTPUT_HEADING.test(title))),
    passage: text.slice(heading?.start ?? 0, link.context.end),
  };
}

const AUTHORING = String.raw`(?:creat|writ|author|develop|build|mak|scaffold|design|structur|architect)`;
const AUTHORING_NAME = new RegExp(
  `(?:skill|plugin)s?-${AUTHORING}|${AUTHORING}\\w*-(?:\\w+-)?(?:skill|plugin)s?$`,
);
const AUTHORING_PURPOSE = new RegExp(
  String.raw`\b${AUTHORING}\w* (?:(?:an?|new|effective|agent|claude|code) )*skills?\b|\bskill ${AUTHORING}(?:ion|ing|ment|or)\b`,
  'i',
);

/** A skill about writing skills is full of paths that belong to made-up ones. */
export function teachesSkills({ name, description }: Skill): boolean {
  return AUTHORING_NAME.test(name) || AUTHORING_PURPOSE.test(description);
}

/** A lone SKILL.md that works inside a copy of some repository names that repository's files. */
export function worksInClone({ files, entry }: Skill): boolean {
  return files.length === 1 && /\b(clone|checkout) of\b/i.test(entry.document.text);
}
