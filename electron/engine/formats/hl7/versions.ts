// How an HL7 v2 report stands to its other versions: tables 0123, 0085, 0271 and 0273, and chapter 9's events.
import type { Sent, SentId } from '../../text/origin.ts';
import type { Segment } from './segments.ts';

/** OBX-11: deleted, sent for the wrong patient, or not to be had. */
const WITHDRAWN = ['D', 'W', 'X'];
/** OBR-25 and OBX-11, up to the final result. */
const UNFINISHED = ['O', 'I', 'S', 'A', 'R', 'P'];
/** OBR-25: corrected, or corrected and not yet final. */
const CORRECTED = ['C', 'M'];
/** TXA-17, from dictated to legally authenticated. */
const COMPLETION = ['DI', 'IP', 'IN', 'DO', 'PA', 'AU', 'LA'];
const EVENTS = {
  originals: ['T01', 'T02'],
  addenda: ['T05', 'T06'],
  edits: ['T07', 'T08'],
  replacements: ['T09', 'T10'],
};

const codeIn = (segment: Segment | undefined, field: number, component = 1): string =>
  segment?.component(field, component)?.toUpperCase() ?? '';

export const isWithdrawn = (observation: Segment): boolean => WITHDRAWN.includes(codeIn(observation, 11));

/** An HL7 or CDA time, in milliseconds. One with no zone is compared as it is written. */
function timeOf(value: string | undefined): number | null {
  const parts = /^(\d{4})(\d\d)(\d\d)(\d\d)(\d\d)(\d\d(?:\.\d+)?)?(?:([+-]\d\d)(\d\d))?$/.exec(value ?? '');
  if (!parts) return null;
  const [, year, month, day, hour, minute, second = '00', zone = '+00', zoneMinutes = '00'] = parts;
  return Date.parse(`${year}-${month}-${day}T${hour}:${minute}:${second}${zone}:${zoneMinutes}`) || null;
}

/** A day with no time orders two versions only if the days differ. */
function timesOf(value: string | undefined): (number | null)[] {
  const time = timeOf(value);
  if (time !== null) return [Math.floor(time / 86_400_000), time];
  const day = /^\d{8}/.test(value ?? '') ? timeOf(`${value!.slice(0, 8)}0000`) : null;
  return [day && day / 86_400_000, null];
}

function idIn(segment: Segment | undefined, field: number, kind: string): SentId[] {
  const own = segment?.component(field);
  const givenId = own ?? (kind === 'MDM' ? segment?.component(field, 3) : undefined);
  const authority = codeIn(segment, field, 2) || (own && codeIn(segment, field, 3)) || undefined;
  return givenId ? [{ key: `${kind}/${givenId}`, authority, givenId }] : [];
}

export interface SentReport {
  /** The MSH of the message's last part, and of its first. */
  header: Segment;
  first: Segment;
  order?: Segment;
  /** The TXA and EVN of an MDM message. */
  document?: Segment;
  event?: Segment;
  observations: Segment[];
  /** Those among them that hold narrative. */
  narrative: Segment[];
  /** How many reports before it in the message have its number and service. */
  repeat: number;
}

/** One result that could not be obtained does not withdraw the numbers beside it. */
function isAllWithdrawn({ narrative, observations }: SentReport): boolean {
  const isTelling = narrative.some((observation) => codeIn(observation, 11) !== 'X');
  return observations.length > 0 && (isTelling ? narrative : observations).every(isWithdrawn);
}

/** OBX-11 B, OBX-3's suffix ADT, or its first word. */
function isAddendum({ narrative }: SentReport): boolean {
  const isMarked = (own: Segment): boolean => codeIn(own, 11) === 'B' || /(?:^|&)ADT$/.test(codeIn(own, 3));
  return narrative.length > 0 && (narrative.every(isMarked) || /^\W{0,20}addend/i.test(narrative[0].text(5)));
}

const controlOf = (header: Segment): number | null =>
  /^\D{0,10}\d{1,15}$/.test(header.component(10) ?? '') ? Number(/\d+/.exec(header.component(10)!)) : null;

function sentResult(report: SentReport): Omit<Sent, 'standard'> {
  const { header, order, narrative, observations, repeat } = report;
  const values = (narrative.length > 0 ? narrative : observations.filter((own) => !isWithdrawn(own))).map(
    (observation) => codeIn(observation, 11),
  );
  const status = codeIn(order, 25) || (values.find((value) => value !== 'F') ?? '');
  const isCorrected = CORRECTED.includes(status) || values.some((value) => value === 'C' || value === 'A');
  const isUnfinished = !isCorrected && UNFINISHED.includes(status);
  const stage = isAddendum(report)
    ? 'addendum'
    : isCorrected
      ? 'correction'
      : isUnfinished
        ? 'preliminary'
        : undefined;
  const isEnded = ['X', 'D', 'W'].includes(codeIn(order, 25)) || isAllWithdrawn(report);
  const unlessEnded = (rank: number | null): number | null => (isEnded ? null : rank);
  return {
    ids: [...idIn(order, 3, 'ORU'), ...idIn(order, 2, 'ORU')].slice(0, 1),
    part: order?.component(4) && `${codeIn(order, 4)}/${repeat}`,
    // A final result can be changed only by a correction, whenever either was sent.
    order: [
      unlessEnded(Number(!isUnfinished)),
      ...timesOf(order?.component(22)),
      unlessEnded(Number(isCorrected || stage === 'addendum')),
      ...timesOf(header.component(7)),
      unlessEnded(isUnfinished ? UNFINISHED.indexOf(status) : null),
      unlessEnded(controlOf(header)),
    ],
    stage,
    ending: isEnded ? 'withdrawn' : undefined,
  };
}

function sentDocument(report: SentReport): Omit<Sent, 'standard'> {
  const { header, first, document, event } = report;
  const trigger = codeIn(first, 9, 2) || codeIn(event, 1);
  const is = (kind: keyof typeof EVENTS): boolean => EVENTS[kind].includes(trigger);
  const ids = idIn(document, 12, 'MDM');
  const parents = idIn(document, 13, 'MDM').filter(({ key }) => key !== ids.at(0)?.key);
  const isCancelled = trigger === 'T11' || codeIn(document, 19) === 'CA' || isAllWithdrawn(report);
  const ending = isCancelled ? 'withdrawn' : codeIn(document, 19) === 'OB' ? 'superseded' : undefined;
  const unlessEnded = (rank: number | null): number | null => (ending || rank === -1 ? null : rank);
  const completion = COMPLETION.indexOf(codeIn(document, 17));
  const isAdded = is('addenda') || (!is('replacements') && isAddendum(report));
  const isChanged = is('edits') || is('replacements');
  const isUnfinished = completion >= 0 && completion < COMPLETION.indexOf('AU');
  return {
    ids,
    order: [
      ...timesOf(document?.repetitions(8).at(-1)?.[0]),
      ...timesOf(event?.component(2)),
      ...timesOf(header.component(7)),
      unlessEnded(Number(is('replacements'))),
      unlessEnded(completion),
      unlessEnded(isChanged || is('addenda') ? 2 : Number(!is('originals'))),
      unlessEnded(controlOf(header)),
    ],
    stage: isAdded ? 'addendum' : isChanged ? 'correction' : isUnfinished ? 'preliminary' : undefined,
    ending,
    replaces: is('replacements') ? parents : [],
    mayReplace: is('originals') && !isAdded ? parents : [],
  };
}

export function sentInHl7(report: SentReport): Sent {
  const sender = codeIn(report.first, 4) || codeIn(report.first, 4, 2) || codeIn(report.first, 3);
  return {
    standard: 'hl7',
    sender: sender || undefined,
    ...(report.document ? sentDocument(report) : sentResult(report)),
  };
}
