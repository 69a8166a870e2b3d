// The order file of ICD-10-CM or ICD-10-PCS, and the shorter file of codes, as the CDC and CMS publish them.
import type { ConceptKind } from '../../linking/vocabulary.ts';
import { standardCode } from '../../linking/vocabulary/codes.ts';
import { topmost, type ReleaseFile } from './files.ts';
import type { VocabularyFormat } from './format.ts';
import { eachLine, LARGEST_TYPED, refuseAsCutShort, refuseLine } from './rows.ts';

/** An order number, the code in 7 columns, whether it is billable, a short name in 60 columns, and the long name. */
const ORDER_LINE = /^\d{5} ([A-Z\d][A-Z\d ]{6}) [01] (.{60}) (\S.*)$/;
/** The same, where the short name has lost its padding. */
const LOOSE_ORDER_LINE = /^\d{5} ([A-Z\d]{3,7}) +[01] (\S.{0,59}?) {2,}(\S.*)$/;
const ORDER_OPENING = /^\s*\d{5} [A-Z\d]{3,7} +[01] \S/;
const CODE_LINE = /^(?=.{7} \S)([A-Z\d]{3,7}) +()(\S.*)$/;

/** Causes of injury are no problems, and reasons for a visit may or may not be. */
export const kindOfIcdCode = (code: string): ConceptKind | undefined =>
  /^[V-Y]/i.test(code) ? 'other' : /^Z/i.test(code) ? undefined : 'problem';

/** Each code is below the longest other one that it begins with. The keys of `codes` have no points. */
export function* parentsByPrefix(codes: Map<string, string>): Generator<[child: string, parent: string]> {
  for (const [bare, code] of codes) {
    let length = bare.length - 1;
    while (length >= 3 && !codes.has(bare.slice(0, length))) length--;
    if (length >= 3) yield [code, codes.get(bare.slice(0, length))!];
  }
}

const isCodesFile = ({ name, head }: ReleaseFile): boolean =>
  /icd/i.test(name) &&
  !/addenda/i.test(name) &&
  /^[A-Z\d]{2}/.test(head) &&
  /^.{0,2}\d/.test(head) &&
  CODE_LINE.test(head.split(/[\r\n]/, 1)[0]);

export const icd: VocabularyFormat = (files) => {
  const order = topmost(files.filter(({ head }) => ORDER_OPENING.test(head)));
  const main = order ?? topmost(files.filter(isCodesFile));
  if (!main) return undefined;
  const isProcedures = /pcs/i.test(main.name) || /^\d/.test(main.head.trimStart().slice(order ? 6 : 0));
  return {
    description: isProcedures ? 'ICD-10-PCS' : 'ICD-10-CM',
    files: [main],
    async read(reading) {
      const codes = new Map<string, string>();
      await eachLine(reading, main, (line, number, isUnended) => {
        const match = order ? (ORDER_LINE.exec(line) ?? LOOSE_ORDER_LINE.exec(line)) : CODE_LINE.exec(line);
        if (!match) refuseLine(number, isUnended, 'does not have a code and its names in their columns');
        const [bare, short, long] = match.slice(1).map((field) => field.trim());
        // The published files end with the chapters U, X or Z.
        if (isUnended && (long.length < short.length || (main.size > LARGEST_TYPED && !/^[UXZ]/.test(bare))))
          refuseAsCutShort(number);
        const own = standardCode(isProcedures ? 'ICD10PCS' : 'ICD10CM', bare);
        codes.set(bare, own.code);
        reading.sink.concept(own.code, long, { kind: isProcedures ? 'procedure' : kindOfIcdCode(bare) });
        reading.sink.synonym(own.code, short);
        reading.sink.code(own.code, own);
      });
      for (const [child, parent] of parentsByPrefix(codes)) reading.sink.parent(child, parent);
    },
  };
};
