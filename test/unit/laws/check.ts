import fc from 'fast-check';

/** Checks a property on the same inputs every time. `LAW_RUNS` and `LAW_SEED` let it search further. */
export function check(...arbitrariesAndTest) {
  const { LAW_RUNS = 300, LAW_SEED = 20270102 } = process.env;
  fc.assert(fc.property(...arbitrariesAndTest), { numRuns: Number(LAW_RUNS), seed: Number(LAW_SEED) });
}

/** Ordinary words, for names in code and names of files. */
export const WORDS = 'user order invoice refund coupon address payment review cart session image token'.split(' ');

export const lineEnd = fc.constantFrom('\n', '\r\n');
