import { unapprovedOf } from '../../capabilities/approvals/gate.ts';
import { holdersIn } from '../../capabilities/approvals/holders.ts';
import { approvalsOf } from '../../capabilities/approvals/read.ts';
import { describeCapability, UNINSPECTED_REASONS } from '../../capabilities/summary.ts';
import { APPROVALS_FILE, type CapabilityKind, type UninspectedFile } from '../../model/capability.ts';
import { truncate } from '../../model/text.ts';
import { APPROVED, withApprovals } from '../approvals-example.ts';
import { defineRule } from '../rule.ts';
import { quoted } from '../wording.ts';

/** The digest makes a second change to a file a new finding. */
type Named = { name: string; digest?: string };

const approve = (name: string) =>
  `skillsite approve ${/^[\p{L}\p{N}_][\p{L}\p{N}_.:/-]*$/u.test(name) ? name : '<name>'}`;

export const capabilityUnapproved = defineRule({
  id: 'capability-unapproved',
  summary: `A skill or plugin can do something that ${APPROVALS_FILE} does not list.`,
  reason:
    'The team has not reviewed it. The rule runs only where that file exists. It holds vendored skills too, and no comment silences it.',
  remedy: 'Review it with "skillsite inspect", and then run "skillsite approve".',
  severity: 'error',
  vendoringFault: true,
  failing: withApprovals({ version: 1 }),
  passing: APPROVED,
  messages: {
    added: ({
      name,
      kind,
      subject,
      quote,
    }: Named & { kind: CapabilityKind; subject: string; quote: string }) => ({
      message: `Not approved: ${quoted(name)} ${describeCapability({ kind, subject: truncate(subject, 120) })}.`,
      hint: `Review ${quote ? quoted(quote) : 'it'}, and then run: ${approve(name)}`,
    }),
    changed: ({ name, subject }: Named & { subject: string }) => ({
      message: `The program ${quoted(subject)} of ${quoted(name)} has changed since it was approved.`,
      hint: `Review the change, and then run: ${approve(name)}`,
    }),
    uninspected: ({ name, path, reason, digest }: Named & Pick<UninspectedFile, 'path' | 'reason'>) => ({
      message: `${quoted(path)} of ${quoted(name)} was not inspected, since ${UNINSPECTED_REASONS[reason]}.`,
      hint: digest
        ? `Review it yourself, and then run: ${approve(name)} --accept-uninspected`
        : 'Remove it, or replace it with a file that can be read.',
    }),
  },
  *checkLibrary({ library, skills }) {
    const approvals = approvalsOf(library);
    if (!approvals || approvals instanceof Error) return;
    const checked = new Set(skills);
    const isWhole = skills === library.skills;
    for (const holder of holdersIn(library)) {
      const { name, plugin } = holder;
      // A check of a few skills takes in the plugins that they are installed with.
      const skill =
        holder.skill ?? (isWhole ? undefined : skills.find(({ path }) => plugin?.skillFolders[path]));
      if (holder.skill && !checked.has(holder.skill)) continue;
      const { capabilities, uninspected } = unapprovedOf(holder, approvals);
      for (const { kind, subject, quote, digest, location, line, isChanged } of capabilities) {
        // A location has no document, so the skill's own comments cannot silence the finding.
        const place = { skill, file: location, position: { line, column: 1 } };
        if (isChanged) yield { messageId: 'changed', values: { name, subject, digest }, ...place };
        else yield { messageId: 'added', values: { name, kind, subject, quote, digest }, ...place };
      }
      for (const { path, reason, digest, location } of uninspected)
        yield { messageId: 'uninspected', values: { name, path, reason, digest }, skill, file: location };
    }
  },
});
