import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { edit, skillsiteScript, typicalSkill } from './library.js';
import { start } from './measure.js';

const PATIENCE_MILLISECONDS = 180_000;
const POLL_MILLISECONDS = 20;

/**
 * Times each save until the server answers with the new page. A browser's own reload is not counted.
 * @param {import('./cases.js').Bench} bench
 */
export async function measureSaves({ library, skills, runs, work }) {
  const skill = typicalSkill(library, skills);
  const cwd = mkdtempSync(join(work, 'dev-'));
  const began = performance.now();
  const server = start([skillsiteScript, 'dev', library, '--port', '0'], {
    cwd,
    env: { XDG_CACHE_HOME: join(cwd, 'cache') },
  });

  /** @param {string} text */
  async function waitForPageWith(text) {
    const signal = AbortSignal.timeout(PATIENCE_MILLISECONDS);
    while (!signal.aborted && server.child.exitCode === null && server.child.signalCode === null) {
      const [top] = /http:\/\/(127\.0\.0\.1|localhost|\[::1\]):\d+\S*/.exec(server.output()) ?? [];
      const response = top && (await fetch(new URL(`skills/${skill.name}/`, top), { signal }));
      if (response && (await response.text()).includes(text) && response.ok) return;
      await sleep(POLL_MILLISECONDS);
    }
    throw server.failure(`never served a page with "${text}"`);
  }

  try {
    await waitForPageWith(skill.name);
    const firstPageSeconds = (performance.now() - began) / 1000;
    const times = [];
    for (let run = 0; run < runs; run++) {
      // People do not save twice in an instant, and a watcher would merge such saves.
      await sleep(1000);
      const saved = performance.now();
      await waitForPageWith(edit(skill.file));
      times.push((performance.now() - saved) / 1000);
    }
    const bytes = server.peakBytes();
    return { firstPageSeconds, samples: times.map((seconds) => ({ seconds, bytes })) };
  } finally {
    server.child.kill();
    await server.exited;
  }
}
