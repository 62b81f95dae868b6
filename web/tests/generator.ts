/** Gives a random number below the bound. */
export type Below = (bound: number) => number;

/** Park and Miller's. */
export function generator(seed: number): Below {
  let state = seed;
  return (bound) => {
    state = (state * 48271) % 2147483647;
    return state % bound;
  };
}
