import { pluginEvals, skillEvals, type EvalFile } from '../../search/routing/evals.ts';
import { withFiles } from '../example.ts';
import { defineRule } from '../rule.ts';
import { quoted } from '../wording.ts';

const withEval = (entry: object) =>
  withFiles({ 'skills/deploy/evals/evals.json': `${JSON.stringify({ evals: [entry] })}\n` });

export const evalsInvalid = defineRule({
  id: 'evals-invalid',
  summary: 'A file of evals or trigger tests cannot be read, or names another skill.',
  reason: '`skillsite test` leaves out the requests that it cannot read.',
  remedy: 'Correct the file.',
  severity: 'warning',
  failing: withEval({ id: 1, promt: 'Ship this build.' }),
  passing: withEval({ id: 1, prompt: 'Ship this build.' }),
  messages: {
    invalid: ({ fault }: { fault: string }) => fault,
    misnamed: ({ named, name }: Record<'named' | 'name', string>) => ({
      message: `Its "skill_name" is ${quoted(named)}, but the skill is ${quoted(name)}.`,
      hint: 'Change "skill_name", or move the file to the skill that it tests.',
    }),
  },
  *checkSkill({ files, name, folderName }) {
    for (const file of skillEvals(files)) {
      yield* firstFault(file);
      const { skillName: named, location } = file;
      if (named !== undefined && named !== name && named !== folderName)
        yield { messageId: 'misnamed', values: { named, name }, file: location };
    }
  },
  *checkLibrary({ library }) {
    const files = new Map(library.plugins.flatMap(({ files }) => files.map((file) => [file.location, file])));
    for (const file of pluginEvals([...files.values()])) yield* firstFault(file);
  },
});

function firstFault({ fault, location: file }: EvalFile) {
  return fault
    ? [{ messageId: 'invalid' as const, values: { fault: fault.message }, file, position: fault.position }]
    : [];
}
