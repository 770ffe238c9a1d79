import { holdersIn, unapprovedOf } from '../../capabilities/approvals/gate.ts';
import { approvalsOf } from '../../capabilities/approvals/format.ts';
import { describeCapability, isDeclared, UNINSPECTED_REASONS } from '../../capabilities/summary.ts';
import { APPROVALS_FILE, isCounted, type Capability, type UninspectedFile } from '../../model/capability.ts';
import { truncate } from '../../model/text.ts';
import { APPROVED, withApprovals } from '../approvals-example.ts';
import { defineRule } from '../rule.ts';
import { quoted } from '../wording.ts';

/** The digest makes a second change to a file a new finding. */
type Named = { name: string; typed: string; digest?: string };
type Found = Named & Pick<Capability, 'kind' | 'subject' | 'detail' | 'quote' | 'context'>;

const approve = (name: string) =>
  `skillsite approve ${/^[\p{L}\p{N}_.][\p{L}\p{N}_.:/-]*$/u.test(name) ? name : '<name>'}`;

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
    added: ({ name, typed, quote, ...found }: Found) => ({
      message: `Not approved: ${quoted(name)} ${truncate(describeCapability(found), 240)}.`,
      hint: `${isCounted(found) ? '' : 'It reads like a mention, but an agent may still act on it. '}Review ${quote ? quoted(quote) : 'it'}, and then run: ${approve(typed)}`,
    }),
    changed: ({ name, typed, ...found }: Found) => ({
      message:
        found.kind === 'ships-program'
          ? `The program ${quoted(found.subject)} of ${quoted(name)} has changed since it was approved.`
          : `Changed since it was approved: ${quoted(name)} ${truncate(describeCapability(found), 240)}.`,
      hint: `Review the change, and then run: ${approve(typed)}`,
    }),
    uninspected: ({
      name,
      typed,
      path,
      reason,
      digest,
    }: Named & Pick<UninspectedFile, 'path' | 'reason'>) => ({
      message: `${quoted(path)} of ${quoted(name)} was not inspected, since ${UNINSPECTED_REASONS[reason]}.`,
      hint: digest
        ? `Review it yourself, and then run: ${approve(typed)}${isDeclared(reason) ? '' : ' --accept-uninspected'}`
        : 'Remove it, or replace it with a file that can be read.',
    }),
  },
  *checkLibrary({ library, skills }) {
    const approvals = approvalsOf(library);
    if (!approvals || approvals instanceof Error) return;
    const checked = new Set(skills);
    const isWhole = skills === library.skills;
    for (const holder of holdersIn(library)) {
      const { name, typed, plugin } = holder;
      // A check of a few skills takes in the plugins that they are installed with.
      const skill =
        holder.skill ?? (isWhole ? undefined : skills.find(({ path }) => plugin?.skillFolders[path]));
      if (holder.skill && !checked.has(holder.skill)) continue;
      const { capabilities, uninspected } = unapprovedOf(holder, approvals);
      for (const {
        kind,
        subject,
        detail,
        context,
        quote,
        digest,
        location,
        line,
        isChanged,
      } of capabilities) {
        const values = { name, typed, kind, subject, detail, context, quote, digest };
        // A location has no document, so the skill's own comments cannot silence the finding.
        yield {
          messageId: isChanged ? 'changed' : 'added',
          values,
          skill,
          file: location,
          position: { line, column: 1 },
        };
      }
      for (const { path, reason, digest, location } of uninspected)
        yield {
          messageId: 'uninspected',
          values: { name, typed, path, reason, digest },
          skill,
          file: location,
        };
    }
  },
});
