// The package has no types of its own.
declare module 'jstat' {
  const jStat: {
    sum(values: number[]): number;
    mean(values: number[]): number;
    /** With `isSample`, divided by n − 1. */
    variance(values: number[], isSample: boolean): number;
    stdev(values: number[], isSample: boolean): number;
    studentt: Record<'cdf' | 'inv', (at: number, degreesOfFreedom: number) => number>;
  };
  export default jStat;
}
