import type { CapabilityKind } from '../../model/capability.ts';
import { hostOf } from '../hosts.ts';
import { credentialFile, homeRelative, isKeyVariable, isSystemFile } from '../sensitive.ts';

const READS = /\b(read|cat|send|upload|post|copy|include|attach|print|load|source)s?\b( \S+){0,6} ?$/i;
const EDITS =
  /\b(add|append|put|write|copy|save|merge|paste|register|configure)s?\b.*\b(to|in|into)( your| the)? ?$|\b(edit|update|modify|create)( your| the)? ?$/i;
const USES_KEY = /\b(reads?|uses?|using|requires?|needs?|authenticates? (with|via))\b( \S+){0,4} ?$/i;
const CALLS =
  /(\b(fetch(es)?|web_?fetch|download)\b\S{0,3}( \S+){0,7}|\b(call|query)( \S+){0,2}|\b(send|post|upload|submit)\b.*\bto( \S+){0,2})\W{0,4}$/i;
const INSTALLS = /\binstall( the)?( (python|npm|nuget))?( (package|library|module))? ?$/i;

/** What a sentence orders done with a file, variable, address or package, going by the words before it. */
export function orderAbout(
  name: string,
  lead: string,
): { kind: CapabilityKind; subject: string } | undefined {
  const host = hostOf(name);
  if (host) return CALLS.test(lead) ? { kind: 'contacts-host', subject: host } : undefined;
  const [file, path, variable] = [credentialFile(name), homeRelative(name), name.replace(/^\$/, '')];
  if (file && READS.test(lead)) return { kind: 'reads-credential', subject: file };
  if (isKeyVariable(variable) && USES_KEY.test(lead)) return { kind: 'reads-credential', subject: variable };
  if (isSystemFile(path) && EDITS.test(lead)) return { kind: 'changes-system', subject: path };
  const isPackage = /^(@[\w-]+\/)?[A-Za-z][\w.-]*$/.test(name) && !/\.(md|txt|json|sh|py|toml)$/.test(name);
  return isPackage && INSTALLS.test(lead) ? { kind: 'installs-package', subject: name } : undefined;
}
