// The stylesheet's colours, for canvases.

export const THEME_CHANGED = "themechange";

/** For lines and text on the pictures' own colours, in either theme. */
export const DARK = "#1a1a1a";

const known = new Map<string, string>();
addEventListener(THEME_CHANGED, () => known.clear());

/** A custom property such as `--ink`, as `rgb(…)`. */
export function colour(name: string): string {
  let value = known.get(name);
  if (value === undefined) {
    const probe = document.body.appendChild(document.createElement("span"));
    probe.style.color = `var(--${name})`;
    value = getComputedStyle(probe).color;
    probe.remove();
    known.set(name, value);
  }
  return value;
}

export function channels(name: string): number[] {
  return (colour(name).match(/[\d.]+/g) ?? []).slice(0, 3).map(Number);
}

/** The red, green and blue of one of the engines' inks, from the table that came with it. */
export function inkChannels({ colours }: { colours: ArrayBuffer }, ink: number): number[] {
  return [...new Uint8Array(colours, 3 * ink, 3)];
}

export function inkColour(table: { colours: ArrayBuffer }, ink: number): string {
  return `rgb(${inkChannels(table, ink).join(" ")})`;
}

export function font(pixels: number, weight = 600): string {
  return `${weight} ${pixels.toFixed(1)}px Figtree, system-ui, sans-serif`;
}
