/** @typedef {ReturnType<typeof seededRandom>} Random */

/** @param {number} seed */
export function seededRandom(seed) {
  // The Park-Miller generator: its products stay exact in a double.
  const modulus = 2 ** 31 - 1;
  let state = (seed % (modulus - 1)) + 1;
  const next = () => (state = (state * 48271) % modulus) / modulus;
  const between = (/** @type {number} */ least, /** @type {number} */ most) =>
    least + Math.floor(next() * (most - least + 1));

  return {
    next,
    between,

    /** @type {<Item>(items: readonly Item[]) => Item} */
    pick: (items) => /** @type {(typeof items)[number]} */ (items[between(0, items.length - 1)]),

    /** @type {<Item>(least: number, most: number, make: (index: number) => Item) => Item[]} */
    several: (least, most, make) => Array.from({ length: between(least, most) }, (_, index) => make(index)),

    /**
     * Log-normal, as file sizes are: most lie near the median, and a few far above it.
     * @param {number} median
     */
    size(median) {
      const normal = Math.sqrt(-2 * Math.log(next())) * Math.cos(2 * Math.PI * next());
      return Math.round(median * Math.exp(0.8 * normal));
    },
  };
}
