/** The value that this share of them lie below. NaN if there are none. */
export function percentile(values: number[], share: number): number {
  return Float64Array.from(values).sort()[Math.floor(share * values.length)] ?? NaN;
}

/** Of an even number of values, the higher of the middle two. NaN if there are none. */
export const median = (values: number[]): number => percentile(values, 0.5);
