export const skeletonBody = `
## When to use

- The task calls for it.

## Owns

The outcome.

## Procedure

1. Read the request.
2. Do the work.

## Guardrails

- Never skip the checks.

## Done

- [ ] The checks pass.
`;

/** A SKILL.md that passes the skeleton. `frontmatter` is more YAML, and `intro` goes before the sections. */
export function skillText(name, { description, frontmatter = '', intro = '', body = skeletonBody } = {}) {
  description ??= `Handles ${name} work from the first request to the last check. Use when a task is about ${name}.`;
  const yaml = [`name: ${name}`, `description: ${description}`, frontmatter].filter(Boolean).join('\n');
  return `---\n${yaml}\n---\n\n# ${name}\n\n${intro}\n${body}`;
}

/** `{ 'skills/<name>/SKILL.md': … }`, to spread into a folder. */
export const skill = (name, options) => ({ [`skills/${name}/SKILL.md`]: skillText(name, options) });

export const config = (settings) => ({ 'skillsite.config.json': JSON.stringify(settings) });
