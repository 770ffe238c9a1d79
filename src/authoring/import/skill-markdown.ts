import type { BlockContent, Heading, List, Paragraph, PhrasingContent, RootContent } from 'mdast';
import remarkFrontmatter from 'remark-frontmatter';
import remarkStringify from 'remark-stringify';
import { unified } from 'unified';
import { stringify } from 'yaml';
import { readDocument } from '../../markdown/read-document.ts';
import type { Config } from '../../model/config.ts';
import { findSections, sectionNamer } from '../../library/read/sections.ts';
import type { NewField } from '../required-fields.ts';
import type { TomlSkill } from './toml-skill.ts';

const PROMPTS = new Map([
  ['When to use', 'List the requests that this skill answers, and name the skills that answer similar ones.'],
  ['Owns', 'Say which files, decisions or results this skill answers for.'],
  ['Procedure', 'Number the steps.'],
  ['Guardrails', 'List what the agent must never do.'],
  ['Done', 'List the checks that show the work is finished.'],
]);
const TOP_LEVEL_KEYS = ['license', 'compatibility'];

const writer = unified().use(remarkStringify, { bullet: '-' }).use(remarkFrontmatter);

const text = (value: string): PhrasingContent => ({ type: 'text', value });
const heading = (depth: Heading['depth'], title: string): Heading => ({
  type: 'heading',
  depth,
  children: [text(title)],
});
const paragraph = (...children: PhrasingContent[]): Paragraph => ({ type: 'paragraph', children });
const label = (name: string) => paragraph({ type: 'strong', children: [text(name)] });
const quote = (child: BlockContent): BlockContent => ({ type: 'blockquote', children: [child] });
/** The author's own words, which may be Markdown already. Only a raw node is written with no escapes. */
const verbatim = (value: string): BlockContent => ({ type: 'html', value });
const list = (ordered: boolean, items: BlockContent[]): List => ({
  type: 'list',
  ordered,
  spread: false,
  children: items.map((item) => ({ type: 'listItem', children: [item] })),
});

/** The SKILL.md of a TOML skill, and the titles of the parts that are marked as left to write. */
export function skillMarkdown(
  skill: TomlSkill,
  name: string,
  { preset, skeleton }: Config,
  fields: NewField[] = [],
) {
  const kindOf = sectionNamer(skeleton);
  const written = new Set<string | undefined>();
  /** An unclosed fence or comment would swallow every later section, but not from inside a quote. */
  function prose(markdown: string): BlockContent {
    const document = readDocument(Buffer.from(`# Title\n\n${markdown}\n\n## End`));
    const sections = findSections(document, kindOf);
    if (!document.text.slice(sections.at(-1)?.start).startsWith('## End')) return quote(verbatim(markdown));
    for (const { kind } of sections) written.add(kind);
    return verbatim(markdown);
  }

  const { steps, summary } = skill;
  const intro = summary ? [prose(summary)] : [];
  const procedure = typeof steps === 'string' ? prose(steps) : list(true, unnumbered(steps).map(verbatim));
  const isProcedure = (title: string) => steps.length > 0 && title === (kindOf('Procedure') ?? 'Procedure');
  const required = preset === 'skeleton' ? skeleton.sections : [];
  const titles = required.some(isProcedure) || steps.length === 0 ? required : [...required, 'Procedure'];
  const unwritten = titles.filter((title) => !isProcedure(title) && !written.has(title));

  const children: RootContent[] = [
    { type: 'yaml', value: frontmatterOf(skill, name, fields) },
    heading(1, (skill.name ?? name).replace(/\s+/g, ' ')),
    ...intro,
    ...titles.flatMap((title) => {
      if (isProcedure(title)) return section(title, [procedure]);
      const mark = verbatim(
        `${title === 'Done' ? '- [ ] ' : ''}TODO: ${PROMPTS.get(title) ?? 'Write this section.'}`,
      );
      return section(title, unwritten.includes(title) ? [mark] : []);
    }),
    ...section('Tools', toolBlocks(skill)),
    ...section('Examples', exampleBlocks(skill)),
    ...section('Other settings', skill.rest ? [{ type: 'code', lang: 'toml', value: skill.rest }] : []),
  ];
  return {
    text: writer.stringify({ type: 'root', children }),
    unwritten: skill.description ? unwritten : ['the description', ...unwritten],
  };
}

function frontmatterOf({ description, metadata }: TomlSkill, name: string, required: NewField[]): string {
  const given = [...metadata].map(([key, value]) => ({ key, value, isAtTop: TOP_LEVEL_KEYS.includes(key) }));
  const all = [...given, ...required.filter(({ key }) => !metadata.has(key))];
  const entriesOf = (atTop: boolean) =>
    all.filter(({ isAtTop }) => isAtTop === atTop).map(({ key, value }) => [key, value] as const);
  const others = entriesOf(false);
  const fields = {
    name,
    description:
      description ?? 'TODO: Say what this skill does and when to use it, in the words that people ask with.',
    ...Object.fromEntries(entriesOf(true)),
    metadata: others.length > 0 ? new Map(others) : undefined,
  };
  // Some agents read YAML 1.1, where an unquoted date or "no" is not text.
  return stringify(fields, { lineWidth: 0, blockQuote: false, compat: 'yaml-1.1' }).trimEnd();
}

const section = (title: string, blocks: BlockContent[]) =>
  blocks.length > 0 ? [heading(2, title), ...blocks] : [];

function unnumbered(steps: string[]): string[] {
  const bare = steps.map((step, index) => step.trimStart().replace(new RegExp(`^${index + 1}[.)] +`), ''));
  return bare.every((step, index) => step !== steps[index]?.trimStart()) ? bare : steps;
}

/** These are needs. Under `allowed-tools` they would become pre-approvals that the author never gave. */
function toolBlocks({ tools }: TomlSkill): BlockContent[] {
  const group = (lead: string, names: string[]) => {
    const items = names.map((value) => paragraph({ type: 'inlineCode', value }));
    return names.length > 0 ? [paragraph(text(lead)), list(false, items)] : [];
  };
  return [...group('Required:', tools.required), ...group('Optional:', tools.optional)];
}

function exampleBlocks({ examples }: TomlSkill): BlockContent[] {
  return examples.flatMap(({ user, assistant, toolCall }, index): BlockContent[] => [
    heading(3, `Example ${index + 1}`),
    ...(user ? [label('User'), quote(verbatim(user))] : []),
    ...(assistant ? [label('Assistant'), quote(verbatim(assistant))] : []),
    ...(toolCall ? [label('Tool call'), { type: 'code', lang: 'text', value: toolCall } as const] : []),
  ]);
}
