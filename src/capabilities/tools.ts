const ANY_COMMAND = /^(bash|shell|powershell)(\(\s*((ba|z)?sh( -c)?[ :]|:)?\*\s*\))?$/i;

/** Whether an entry of `allowed-tools` approves every shell command. */
export const approvesAnyCommand = (tool: string) => ANY_COMMAND.test(tool);
