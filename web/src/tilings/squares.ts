// The byte that the engines give for each square; see `ScreenPacking`.

export const Cover = { gap: 0, bare: 1, left: 2, right: 3, top: 4, bottom: 5 } as const;
export const OBSTRUCTION = 1 << 5;
export const NEIGHBOUR = 1 << 6;
export const KINDS = ["north", "south", "west", "east"] as const;

export function coverOf(square: number): number {
  return square & 7;
}

export function kindOf(square: number): string {
  return KINDS[(square >> 3) & 3] ?? "north";
}
