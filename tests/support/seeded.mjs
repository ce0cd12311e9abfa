/** Random choices that are the same on every run. SEED and ROUNDS widen a search by hand. */
export function seeded(seed) {
  let state = seed + 7919 * Number(process.env.SEED ?? 0);
  const below = (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  return {
    below,
    chance: (odds) => below(1000) < odds * 1000,
    pick: (choices) => choices[below(choices.length)],
    /** From `least` to `most` results of `make`. */
    some: (least, most, make) => Array.from({ length: least + below(most - least + 1) }, make),
  };
}

export const rounds = (usual) => usual * Number(process.env.ROUNDS ?? 1);
