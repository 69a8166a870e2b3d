// The package has no types of its own.
declare module '@lhncbc/ucum-lhc' {
  export class UcumLhcUtils {
    static getInstance(): UcumLhcUtils;
    validateUnitString(unit: string): { status: 'valid' | 'invalid' | 'error' };
    convertUnitTo(
      from: string,
      number: number,
      to: string,
      options: { molecularWeight?: number; charge?: number },
    ): { status: 'succeeded' | 'failed' | 'error'; toVal: number | null };
  }
}
