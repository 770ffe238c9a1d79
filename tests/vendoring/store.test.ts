import { expect, test } from 'vitest';
import { fetchSkills } from '../../src/sources/choose/fetch-skills.ts';
import { withFetcher } from '../../src/sources/fetch/fetcher.ts';
import { pinSource } from '../../src/sources/pin/pin-source.ts';
import { localEdits } from '../../src/sources/store/local-edits.ts';
import { withStore } from '../../src/sources/store/store.ts';
import { makeFolder } from '../support/folders.ts';
import { list, makeRepository, stateOf } from './upstream.ts';

test('fetching, checking and storing serve any folder, with no manifest or lock of vendor', async () => {
  const upstream = makeRepository();
  const root = makeFolder({ 'agent/docx/SKILL.md': 'Written here.' });
  const options = { force: false, offline: true, timeout: 30, tell: () => undefined };
  const layout = { command: 'copy', forceCommand: 'copy --force', workFolder: '.copy', owns: () => true };
  const remedies = { review: 'copy --dry-run', remove: 'copy --remove', manifest: 'copy.json' };

  await withStore(root, layout, options, (store) =>
    withFetcher({ ...options, ...store, remedies }, async (fetcher) => {
      const source = await pinSource(fetcher, { address: upstream.path });
      const skills = await fetchSkills(fetcher, source, ['pdf', 'docx'], new Map());
      const changes = new Map([...skills].map(([name, { files }]) => [`agent/${name}`, files]));
      const known = { locked: new Map(), expendable: [], mayRestore: () => false, disk: {} };
      expect(localEdits(root, changes, known)).toEqual(['agent/docx/SKILL.md']);
      store.commit(changes);
    }),
  );
  expect(list(root)).toEqual(['agent']);
  expect(stateOf(`${root}/agent`)).toEqual(stateOf(`${upstream.path}/skills`));
});
