const palette = [8, 150, 215, 275, 38, 185, 325, 85, 245, 55, 300, 120];
const hues = new Map(['problem', 'treatment', 'test'].map((label, index) => [label, palette[index]]));

/** A label keeps its hue while the window is open. Hues repeat, so its name is always shown too. */
export function hueOf(label: string): number {
  const key = label.toLowerCase();
  const hue = hues.get(key) ?? palette[hues.size % palette.length];
  hues.set(key, hue);
  return hue;
}
