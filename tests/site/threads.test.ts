import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { limits } from '../../src/model/limits.ts';
import { timeoutCount } from '../../src/model/timeouts.ts';
import { Thread } from '../../src/threads/thread.ts';
import { skillsite } from '../support/command.ts';
import { makeFolder, readFiles } from '../support/folders.ts';
import { skill } from '../support/skills.ts';

/** Runs the command as on a machine with that many cores, and counts the threads that it starts. */
async function withCores(cores, library, args) {
  const folder = makeFolder({
    'threads.txt': '',
    'cores.mjs': `import { appendFileSync } from 'node:fs';
      import os from 'node:os';
      import { syncBuiltinESMExports } from 'node:module';
      os.availableParallelism = () => ${cores};
      syncBuiltinESMExports();
      process.on('worker', () => appendFileSync(new URL('threads.txt', import.meta.url), '.'));`,
  });
  const env = { NODE_OPTIONS: `--import=${pathToFileURL(join(folder, 'cores.mjs'))}` };
  const { status, stdout } = await skillsite(library, args, env);
  return { status, stdout, threads: readFileSync(join(folder, 'threads.txt')).length };
}

test('a site has the same bytes on one core and on four', async () => {
  const prose = (at) =>
    `Step ${at} checks the **release**, and [links](../skill-0/SKILL.md).\n\n`.repeat(300);
  const deepest = limits.inlineDelimiters - 1;
  const files = Array.from({ length: 30 }, (_, at) => ({
    ...skill(`skill-${at}`, { body: `${prose(at)}\`\`\`js\nconst at = ${at};\n\`\`\`\n\n$x^${at}$\n` }),
    [`skills/skill-${at}/notes.md`]: `\`\`\`mermaid\ngraph TD\nA --> B${at}\n\`\`\`\n`,
    [`skills/skill-${at}/run.py`]: `print("é ${at}")\n`,
    [`skills/skill-${at}/icon.svg`]: `<svg xmlns="http://www.w3.org/2000/svg" width="${at}"/>`,
  }));
  const library = makeFolder({
    ...Object.assign({}, ...files),
    'skills/skill-9/stars.md': `${'*'.repeat(deepest >> 1)}a${'*'.repeat(deepest >> 1)}`,
    'skills/skill-9/images.md': `${'!['.repeat(deepest)}a${'](b)'.repeat(deepest)}`,
    'skills/skill-9/quotes.md': `${'>'.repeat(limits.containerMarkers)} a`,
  });
  const build = ['build', '--no-cache', '--preset', 'spec', '--allow-errors', '--out'];
  const [alone, together] = [join(makeFolder(), 'site'), join(makeFolder(), 'site')];
  const one = await withCores(1, library, [...build, alone]);
  const four = await withCores(4, library, [...build, together]);

  expect([one.status, four.status]).toEqual([0, 0]);
  expect(four.threads).toBeGreaterThan(one.threads);
  expect(four.stdout.replace(together, alone)).toBe(one.stdout);
  const [expected, made] = [readFiles(alone), readFiles(together)];
  expect(Object.keys(made)).toEqual(Object.keys(expected));
  expect(Object.keys(made).filter((path) => !made[path].equals(expected[path]))).toEqual([]);
});

describe('a thread', () => {
  const source = (path) => new URL(`../../src/${path}`, import.meta.url);
  function start() {
    const folder = makeFolder({
      'entry.mjs': `import { noteTimeout } from '${source('model/timeouts.ts')}';
        import { answerRequests } from '${source('threads/thread.ts')}';
        const jobs = {
          answer: () => 42,
          fail() { throw new Error('It failed.'); },
          timeOut: noteTimeout,
          hang: () => new Promise(() => {}),
        };
        answerRequests((name) => jobs[name]());`,
    });
    return new Thread(pathToFileURL(join(folder, 'entry.mjs')));
  }

  test('passes on an error, and goes on working', async () => {
    const thread = start();
    await expect(thread.ask('fail')).rejects.toThrow('It failed.');
    expect(await thread.ask('answer')).toBe(42);
  });

  test('tells of a timeout, so that its result is not cached', async () => {
    const before = timeoutCount();
    await start().ask('timeOut');
    expect(timeoutCount()).toBe(before + 1);
  });

  test('fails work that can never finish', async () => {
    const thread = start();
    await expect(thread.ask('hang')).rejects.toThrow('ended before its work was done');
    expect(thread.hasEnded).toBe(true);
  });
});
