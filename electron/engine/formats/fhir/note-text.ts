// The text of a DocumentReference, a DiagnosticReport or a Composition: all that it says, and each thing once.
import type { NoteText } from '../../text/scanned-pages.ts';
import type { Remark } from '../documents/embedded.ts';
import { htmlText } from '../html/read.ts';
import { isObject, listAt, objectsAt, textAt, type JsonObject } from '../json.ts';
import { headingFrom, laidOut, tidyName, type NamedValue } from '../reports/named-values.ts';
import { readAttachments, Wording, type ResourceReading } from './attachments.ts';
import { commentsOf, conceptWords, observedResult, type Result } from './values.ts';
import { isWithdrawn } from './versions.ts';

export interface ResourceText extends NoteText {
  /** Why attachments or results could not be read. */
  problems: Set<string>;
  /** Its only words are results that were withdrawn. */
  isAllWithdrawn: boolean;
  formerText: string;
}

/** With fewer words, a value is the same as one elsewhere only under the same name. */
const TELLING_WORDS = 4;
/** Past this many characters in all, results are no longer sought in the document, so that the time stays linear. */
const MOST_SEARCHED = 200_000_000;

export const attachmentsOf = (resource: JsonObject): JsonObject[] => [
  ...objectsAt(resource, 'content')
    .map(({ attachment }) => attachment)
    .filter(isObject),
  ...objectsAt(resource, 'presentedForm'),
];

/** Those of FHIR's standard classes that change what is read. Every viewer must show them so. */
const STANDARD_STYLES = `<style>.strikethrough{text-decoration:line-through}.little-roman{list-style:lower-roman}
  .big-roman{list-style:upper-roman}.little-alpha{list-style:lower-alpha}.big-alpha{list-style:upper-alpha}</style>`;

function narrativeOf(holder: JsonObject, remark: Remark): string {
  const div = textAt(holder, 'text', 'status') === 'empty' ? '' : (textAt(holder, 'text', 'div') ?? '');
  return htmlText(div.includes('class=') ? STANDARD_STYLES + div : div, remark);
}

function isOfAnother(result: JsonObject, report: JsonObject, { resolve }: ResourceReading): boolean {
  const [own, other] = [report, result].map((resource) => {
    const reference = textAt(resource, 'subject', 'reference');
    const found = resolve(reference);
    if (reference?.startsWith('#')) return undefined;
    return found?.resourceType === 'Patient'
      ? textAt(found, 'id')
      : /(?:^|\/)Patient\/([^/?]+)/.exec(reference ?? '')?.[1];
  });
  return own !== undefined && other !== undefined && own !== other;
}

/** A report's results, each followed by its members. Undefined stands for one that is not in the file. */
function observationsOf(report: JsonObject, reading: ResourceReading): (JsonObject | undefined)[] {
  const found = new Set<JsonObject | undefined>();
  const waiting = objectsAt(report, 'result').reverse();
  for (let link = waiting.pop(); link; link = waiting.pop()) {
    const result = reading.resolve(textAt(link, 'reference'));
    if (found.has(result)) continue;
    if (result && isOfAnother(result, report, reading))
      reading.remark('Left out: results that name another patient than their report does.');
    else {
      found.add(result);
      if (!isWithdrawn(result))
        for (const member of objectsAt(result, 'hasMember').reverse()) waiting.push(member);
    }
  }
  return [...found];
}

function sectionsOf(parent: JsonObject, reading: ResourceReading): NamedValue[] {
  return objectsAt(parent, 'section').flatMap((section) => {
    const name = tidyName(textAt(section, 'title') ?? '') || headingFrom(conceptWords(section.code));
    const text = narrativeOf(section, reading.remark) || (conceptWords(section.emptyReason) ?? '');
    const inner = sectionsOf(section, reading);
    if (text === '' && listAt(section, 'entry').length > 0)
      reading.remark('Left out: sections that have coded entries and no narrative.');
    // Its title stands above its first part, so that "Mother" is read under "Family history".
    return text === '' && inner.length > 0
      ? [{ name, text: `${laidOut(inner).text}\n` }]
      : [{ name, text }, ...inner];
  });
}

function remarkOnUnread(resource: JsonObject, { remark }: ResourceReading): void {
  const hasWords = (extension: JsonObject): boolean =>
    'valueAttachment' in extension ||
    [
      textAt(extension, 'valueString'),
      textAt(extension, 'valueMarkdown'),
      textAt(extension, 'valueAnnotation', 'text'),
    ].some((text) => /\S\s+\S+\s+\S/.test(text?.slice(0, 500) ?? '')) ||
    objectsAt(extension, 'extension').some(hasWords);
  if (objectsAt(resource, 'extension').some(hasWords))
    remark('Left out: text in extensions, which Chartmark does not read.');
  if (listAt(resource, 'modifierExtension').length > 0)
    remark('It has a modifier extension, which Chartmark does not know and which may change what it means.');
  if (listAt(resource, 'media').length > 0)
    remark('Left out: the pictures that a report lists as its media, and their comments.');
}

export async function resourceText(resource: JsonObject, reading: ResourceReading): Promise<ResourceText> {
  const { remark } = reading;
  const attached = await readAttachments(attachmentsOf(resource), reading);
  const hasDocument = attached.texts.some(({ text }) => text.trim() !== '');
  const linked = observationsOf(resource, reading);
  const observations = linked.filter(isObject);
  const standing = observations.filter((own) => !isWithdrawn(own));
  const conclusion = textAt(resource, 'conclusion') ?? '';
  const isWhole = observations.length === linked.length;
  const isAllWithdrawn = isWhole && linked.length > 0 && standing.length === 0 && !conclusion && !hasDocument;
  const read = isAllWithdrawn ? observations : standing;
  if (read.length < observations.length) remark('Left out: results that the sender withdrew.');
  remarkOnUnread(resource, reading);
  for (const observation of read) remarkOnUnread(observation, reading);

  const isAdditional = (holder: JsonObject): boolean =>
    /^(?:additional|extensions)$/.test(textAt(holder, 'text', 'status') ?? '');
  const results = read.flatMap((observation): Result[] => {
    const result = observedResult(observation, remark);
    const more =
      isAdditional(observation) || (!result.text && !observation.hasMember)
        ? narrativeOf(observation, remark)
        : '';
    return [result, { name: result.name, value: more, text: more }];
  });
  const codes = objectsAt(resource, 'conclusionCode').flatMap((code) => conceptWords(code) ?? []);
  const concluded = new Wording(conclusion);
  const ending = [
    conclusion,
    ...codes.filter((code) => !concluded.holds(new Wording(code))),
    ...commentsOf(resource),
  ];
  const sections = sectionsOf(resource, reading);

  // A generated narrative only repeats the rest, so it is read where the rest is not to be had.
  const hasRest =
    hasDocument ||
    (isWhole && [...results, ...sections].some(({ text }) => text)) ||
    (isWhole && conclusion !== '');
  const isGenerated = textAt(resource, 'text', 'status') === 'generated';
  const isDescription = resource.resourceType === 'DocumentReference' && !isAdditional(resource);
  const narrative = isDescription || (isGenerated && hasRest) ? '' : narrativeOf(resource, remark);

  const main = [...attached.texts, ...sections];
  const mainWords = new Wording(
    narrative || linked.length > 0 || ending.some(Boolean) ? main.map(({ text }) => text).join('\n') : '',
  );
  const whole: NamedValue[] = mainWords.holds(new Wording(narrative)) ? main : [...main, { text: narrative }];
  const written = whole.map(({ text }) => text).join('\n');
  const wording = results.length > 0 || ending.some(Boolean) ? new Wording(written) : mainWords;
  const isSaid = (value: string, name = ''): boolean => {
    if (written.length * results.length > MOST_SEARCHED) return false;
    const own = new Wording(value);
    return (
      own.words.length > 0 &&
      wording.holds(own.words.length >= TELLING_WORDS ? own : new Wording(`${name} ${value}`))
    );
  };
  const values = [
    ...whole,
    ...results
      .filter(
        ({ name, value, comments = [] }) =>
          !isSaid(value, name) || comments.some((own) => !isSaid(own.replace('Comment: ', ''))),
      )
      .map(({ name, text, comments }) => ({ name, text, comments })),
  ];
  const hasOthers = values.some(({ text }) => text.trim() !== '');
  values.push({
    name: hasOthers ? 'Conclusion' : undefined,
    text: ending.filter((text) => text && !isSaid(text)).join('\n'),
  });

  const stated = [...read.map((own) => textAt(own, 'valueString')), conclusion].filter(Boolean).join('\n\n');
  const laid = laidOut(values);
  if (!isWhole && laid.text !== '')
    remark('Left out: results that are not in the same Bundle as their report.');
  if (!isWhole && laid.text === '' && attached.problems.size === 0)
    attached.problems.add('It has no narrative, only references to its results.');
  return {
    ...laid,
    problems: attached.problems,
    isAllWithdrawn,
    formerText: attached.formerText || stated || narrative,
  };
}
