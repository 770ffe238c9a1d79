import { repositoryRoot, skillsite } from '../../support/command.ts';

export async function rules() {
  const { stdout } = await skillsite(repositoryRoot, ['validate', '--rules']);
  return stdout.match(/^[a-z][a-z\d-]+(?= )/gm);
}
