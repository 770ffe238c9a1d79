import * as fc from 'fast-check';

const [SHORT, LONG] = [3000, 48_000];
/** Work in proportion to the text would be 16 times, and work by its square 256 times. */
const MOST_GROWTH = 64;
/** A pause for garbage collection can outweigh the whole of a short scan. */
const NOISE_SECONDS = 0.15;

/** Scans odd text at two lengths, and fails if any of it takes time by its square. */
export async function scan() {
  const { pieces, roles, scanner } = await import('./odd-text.js');
  const starts = fc.constantFrom('', 'curl ', 'cat ', 'os.system(["', '```\n', '<!-- ');
  const cases = await fc.sample(fc.tuple(starts, pieces(3), roles), { numRuns: 80, seed: 1 });
  const pairs = cases.map(([start, unit, role]) => {
    function sample(/** @type {number} */ length) {
      const work = scanner(`${start}${unit.repeat(Math.ceil(length / unit.length))} -->`, role);
      const before = process.cpuUsage();
      work();
      return { seconds: process.cpuUsage(before).user / 1e6, bytes: 0 };
    }
    const [short, long] = [sample(SHORT), sample(LONG)];
    if (long.seconds > MOST_GROWTH * short.seconds + NOISE_SECONDS) {
      const times = `${short.seconds.toFixed(3)} s, then ${long.seconds.toFixed(3)} s`;
      throw new Error(`As ${role}, ${JSON.stringify(start)} and many ${JSON.stringify(unit)} took ${times}.`);
    }
    return { short, long };
  });
  const total = (/** @type {'short' | 'long'} */ size) => [
    { seconds: pairs.reduce((sum, pair) => sum + pair[size].seconds, 0), bytes: 0 },
  ];
  return {
    title: `Processor time to find the capabilities in ${pairs.length} odd texts`,
    rows: [
      { name: `${SHORT} characters`, samples: total('short') },
      { name: `${LONG} characters`, samples: total('long') },
    ],
  };
}
