// FHIR R4 resources for what a note says of its own patient, each marked as a machine's work.
import { clockAndOffset } from '../../dates.ts';
import { valuesText } from '../../../../contract/concepts/values.ts';
import type { Status } from '../../../../contract/records.ts';
import { entryPartName } from '../../../../contract/scans.ts';
import { doubtfulPartsOf } from '../../../clinical/doubt.ts';
import { spanKey, type Span } from '../../../text/document.ts';
import { WITHHELD, type Term } from '../../coding/coder.ts';
import type { Writing } from '../../writer.ts';
import { listedEntities, withDrugsOfEntries, type Entity, type Exported } from '../../output/entities.ts';
import { keyFrom, type Keyed } from '../../output/stable-ids.ts';
import { allergenNamedIn } from './allergies.ts';
import { ResourceClassifier, type ResourceType } from './classifier.ts';
import { codeableConcept, fitsResource, problemConcept, standardCodes } from './codings.ts';
import { coded, metaOf, worded } from './elements.ts';
import { medicationOf, remarksOn } from './medication.ts';
import { observedTerms, remarksOnResults, resultElements } from './observation.ts';
import { isOperation } from './wording.ts';

export interface Resource {
  resourceType: ResourceType;
}

interface Source {
  document: Exported;
  noteKey: string;
  subject: object;
  span: Span;
  entity: Entity;
  term: Term;
  /** Its place among the resources of one mention. */
  part: number;
  classifier: ResourceClassifier;
  writing: Writing;
}

const BEFORE_EPISODE = 'Before this episode of care';
/** In these sections an active drug is one that was given. An operation's account may also end with a prescription. */
const STATUSES_BY_SECTION = new Map([
  ['Anesthesia', 'completed'],
  ['Immunizations', 'completed'],
  ['Fluids and drains', 'completed'],
  ['Procedures', 'unknown'],
  ['Technique', 'unknown'],
]);

const MEDICATION_STATUSES: Partial<Record<Status, string>> = {
  active: 'active',
  stopped: 'stopped',
  held: 'on-hold',
  planned: 'intended',
  'not-taken': 'not-taken',
};
const PROCEDURE_STATUSES: Partial<Record<Status, string>> = {
  stopped: 'stopped',
  held: 'on-hold',
  'not-taken': 'not-done',
};

function medicationStatus({ status, historical, section = '' }: Span): string {
  if (status === 'active' && STATUSES_BY_SECTION.has(section)) return STATUSES_BY_SECTION.get(section)!;
  // That it was once taken, held or planned does not say how things stand now.
  if (historical && status !== 'stopped' && status !== 'not-taken') return 'unknown';
  return (status && MEDICATION_STATUSES[status]) ?? 'unknown';
}

function procedureStatus({ status, historical }: Span, words: string): string {
  // Another treatment, such as dialysis, may be over or may be going on.
  if (status === 'active') return isOperation(words) ? 'completed' : 'unknown';
  if (historical && status === 'held') return 'unknown';
  return (status && PROCEDURE_STATUSES[status]) ?? 'unknown';
}

/** FHIR allows a time only with its offset from UTC. The resource's note gives one that has none. */
function dateTimeOf({ date, time = '' }: Source['document']): string | undefined {
  const { clock, offset } = clockAndOffset(time);
  return offset ? `${date}T${clock}${offset}` : date;
}

const bodies: Record<ResourceType, (source: Source) => object> = {
  Condition: ({ document, span: { assertion, historical }, entity, term }) => ({
    // A history of hypertension goes on and one of pneumonia does not, and R4 has no code for "unknown".
    clinicalStatus:
      assertion === 'present' && !historical ? coded('condition-clinical', 'active') : undefined,
    verificationStatus: coded(
      'condition-ver-status',
      assertion === 'possible' ? 'differential' : 'unconfirmed',
    ),
    code: codeableConcept(entity.text, term),
    onsetString: historical && BEFORE_EPISODE,
    recordedDate: dateTimeOf(document),
  }),
  MedicationStatement: ({ document, span, entity, term, classifier, writing }) => ({
    status: medicationStatus(span),
    medicationCodeableConcept: codeableConcept(entity.text, term),
    dateAsserted: dateTimeOf(document),
    ...medicationOf(document.text, classifier.entriesOf(span), writing),
  }),
  Procedure: ({ span, entity, term }) => ({
    status: procedureStatus(span, entity.text),
    code: codeableConcept(entity.text, term),
    performedString: span.historical && span.status !== 'not-taken' ? BEFORE_EPISODE : undefined,
  }),
  Observation: ({ document, entity, term, writing }) => ({
    status: 'unknown',
    code: codeableConcept(entity.text, term),
    ...resultElements(term, dateTimeOf(document), writing.coder),
  }),
  AllergyIntolerance({ document, span, entity, term, classifier, writing }) {
    const manifestation = classifier
      .reactionsTo(span)
      .flatMap((own) => problemConcept(document.text, own, writing.coder) ?? []);
    return {
      clinicalStatus: coded('allergyintolerance-clinical', 'active'),
      verificationStatus: coded('allergyintolerance-verification', 'unconfirmed'),
      code: codeableConcept(allergenNamedIn(entity.text) ?? entity.text, term),
      recordedDate: dateTimeOf(document),
      reaction: manifestation.length > 0 ? [{ manifestation }] : undefined,
    };
  },
  // "Planned" takes in what was only advised or discussed, and nothing here may be acted on as an order.
  ServiceRequest: ({ document, span, entity, term }) => ({
    status: span.historical ? 'unknown' : 'draft',
    intent: 'proposal',
    code: codeableConcept(entity.text, term),
    authoredOn: dateTimeOf(document),
  }),
};

/** What the resource has from doubtful words of a scan. */
function doubtsOf({ span, classifier, writing }: Source): string[] {
  const parts = classifier.entriesOf(span).flatMap((entry) => doubtfulPartsOf(entry, writing.kindOf));
  const doubts = [
    span.doubtful && (span.cue ? 'name or assertion' : 'name'),
    ...parts.filter((part) => part !== 'drug').map(entryPartName),
    classifier.reactionsTo(span).some(({ doubtful }) => doubtful) && 'reaction',
  ];
  return [...new Set(doubts.filter((doubt) => typeof doubt === 'string'))];
}

function noteOn(
  { document: { id, date, time, text }, span, entity, term, classifier, writing }: Source,
  doubts: string[],
): string {
  const confidence = entity.confidence === undefined ? '' : `, with a confidence of ${entity.confidence}`;
  const sentences = [
    `Machine-extracted by ${writing.system} from note ${id}${date ? ` of ${date}` : ''}${time ? ` at ${time}` : ''}, characters ${entity.start} to ${entity.end}${confidence}.`,
    `Assertion: ${span.assertion}.`,
    span.status && `Status: ${span.status}.`,
    span.historical && 'Historical.',
    span.heading && `Heading: ${span.heading}.`,
    ...remarksOn(text, classifier.entriesOf(span), writing.kindOf),
    span.values && term.results.length === 0 && `Value: ${valuesText(span.values)}.`,
    ...remarksOnResults(term),
    span.linkedBy === 'person' && 'A person chose its concept.',
    span.linkedBy === 'file' && 'Its concept came with the imported file.',
    doubts.length > 0 && `Read from a scan with doubt: ${doubts.join(', ')}.`,
  ];
  return sentences.filter(Boolean).join(' ');
}

/** For what was found in a version that no longer counts. R4 forbids a clinical status beside this. */
function inError(resourceType: ResourceType): object {
  if (resourceType !== 'Condition' && resourceType !== 'AllergyIntolerance')
    return { status: 'entered-in-error' };
  const system = resourceType === 'Condition' ? 'condition-ver-status' : 'allergyintolerance-verification';
  return { clinicalStatus: undefined, verificationStatus: coded(system, 'entered-in-error') };
}

function resourceOf(resourceType: ResourceType, source: Source): Resource & Record<string, unknown> {
  const { noteKey, subject, span, entity, part } = source;
  const doubts = doubtsOf(source);
  return {
    resourceType,
    id: keyFrom(noteKey, spanKey(span), entity.text, ...(part > 0 ? [part] : [])),
    meta: metaOf(span.historical === true, doubts.length > 0),
    [resourceType === 'AllergyIntolerance' ? 'patient' : 'subject']: subject,
    ...bodies[resourceType](source),
    ...(source.document.retired && inError(resourceType)),
    note: [worded(noteOn(source, doubts))],
  };
}

/** One for each resource. A dose or a reaction may hold for only one of several things, so only problems and tests are split. */
function termsFor(type: ResourceType, text: string, span: Span, { coder, report }: Writing): Term[] {
  const found = coder.termsOf(text, span);
  const isSplit = type === 'Condition' || type === 'Observation' || type === 'ServiceRequest';
  const fits = (isSplit || found.length === 1) && found.every((term) => fitsResource(term, type));
  const terms = fits ? found : [{ codes: [], results: found.flatMap(({ results }) => results) }];
  if (!fits)
    report.lose(
      'No code is given for {span} naming several things, or one that is not of its resource’s kind.',
    );
  else if (found.some(({ isWithheld }) => isWithheld)) report.lose(WITHHELD);
  else if (terms.some((term) => standardCodes(term).length === 0))
    report.lose('No standard code is known for {span} among those written.');
  if (type === 'Observation') return terms.flatMap(observedTerms);
  return terms.map((term) => ({ ...term, results: [] }));
}

export function resourcesOf(
  { document, key: noteKey }: Keyed,
  subject: object,
  writing: Writing,
): Resource[] {
  const { report } = writing;
  const spans = withDrugsOfEntries(document);
  const classifier = new ResourceClassifier(document, spans, writing.kindOf);
  const resources: Resource[] = [];
  for (const { span, entity } of listedEntities({ text: document.text, spans })) {
    const choice = classifier.classify(span);
    if (choice === 'part') continue;
    if ('loss' in choice) report.lose(choice.loss);
    else {
      const source = { document, noteKey, subject, span, entity, classifier, writing };
      for (const [part, term] of termsFor(choice.type, document.text, span, writing).entries())
        resources.push(resourceOf(choice.type, { ...source, term, part }));
      report.spans++;
    }
  }
  if (!document.patient && resources.length > 0)
    report.lose('The resources of {document} name no patient, since none is known.');
  return resources;
}
