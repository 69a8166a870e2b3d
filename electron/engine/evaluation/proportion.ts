/** The normal distribution's 97.5th percentile. */
const Z = 1.959964;

/** Wilson's 95% score interval for a proportion. Unlike the usual one, it holds for few trials, and near 0 and 1. */
export function wilsonInterval(successes: number, trials: number): [low: number, high: number] {
  const centre = successes + Z ** 2 / 2;
  const spread = Z * Math.sqrt((successes * (trials - successes)) / trials + Z ** 2 / 4);
  const total = trials + Z ** 2;
  return [Math.max(0, (centre - spread) / total), Math.min(1, (centre + spread) / total)];
}
