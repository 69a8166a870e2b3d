// The National Library of Medicine's UCUM library, which is loaded when a unit is first checked or converted.
import { createRequire } from 'node:module';
import type { UcumLhcUtils } from '@lhncbc/ucum-lhc';

let loaded: UcumLhcUtils | undefined;

function library(): UcumLhcUtils {
  return (loaded ??= (
    createRequire(import.meta.url)('@lhncbc/ucum-lhc') as { UcumLhcUtils: typeof UcumLhcUtils }
  ).UcumLhcUtils.getInstance());
}

const ATOM = String.raw`(?:\d+[*^][+-]?\d+|\d+|(?:[A-Za-z%]|\[[\w']+\])+(?:-?\d)?)`;
const NOTE = String.raw`\{[!-z]*\}`;
const TERM = `(?:${ATOM}(?:${NOTE})?|${NOTE})`;
/** The library prints whatever it cannot parse, which would put a note's words into the output. */
const WELL_FORMED = new RegExp(`^/?${TERM}(?:[./]${TERM})*$`);
const LONGEST = 40;

export const isUcum = (unit: string): boolean =>
  unit.length <= LONGEST && WELL_FORMED.test(unit) && library().validateUnitString(unit).status === 'valid';

export interface Substance {
  /** In g/mol. */
  molarMass?: number;
  charge?: number;
}

export interface Scale {
  factor: number;
  offset: number;
}

/** UCUM converts nothing in international units, though notes write IU and U for the same thing. */
const inPlainUnits = (unit: string): string => unit.replace(/\[i[Uu]\]|\[IU\]/g, 'U');

/** Undefined if the units measure different things, or the conversion is no straight line, as from pH. */
export function scaleBetween(from: string, to: string, { molarMass, charge }: Substance): Scale | undefined {
  if (!isUcum(from) || !isUcum(to)) return undefined;
  const options = { molecularWeight: molarMass, charge };
  const [offset, one, two] = [0, 1, 2].map(
    (number) => library().convertUnitTo(inPlainUnits(from), number, inPlainUnits(to), options).toVal ?? NaN,
  );
  const factor = one - offset;
  return factor > 0 && Math.abs(two - one - factor) < factor * 1e-9 ? { factor, offset } : undefined;
}
