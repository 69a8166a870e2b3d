/** The options that give an axis the theme's colours. */
export function axis(colour: (name: string) => string, gridLines: boolean, ticks: object = {}): object {
  return {
    ticks: { color: colour('muted'), ...ticks },
    grid: { display: gridLines, color: colour('line') },
    border: { color: colour('line') },
  };
}
