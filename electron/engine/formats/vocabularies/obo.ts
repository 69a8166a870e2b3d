// An ontology in the OBO flat file format, 1.2 or 1.4. See https://owlcollab.github.io/oboformat/doc/obo-syntax.html.
import type { ConceptKind, NameRole } from '../../linking/vocabulary.ts';
import { splitCode, standardCode } from '../../linking/vocabulary/codes.ts';
import { refuse } from '../wording.ts';
import { topmost } from './files.ts';
import type { VocabularyFormat } from './format.ts';
import { INCOMPLETE_ROWS, OTHER_RELATIONSHIPS, RETIRED_CONCEPTS, type Reading } from './reading.ts';
import { eachLine, LARGEST_TYPED, refuseAsCutShort, refuseLine } from './rows.ts';

const OPENING = /^\s*format-version:|^\[Term\]\s*$/m;
const QUOTED = /^"((?:[^"\\]|\\.)*)"(.*)$/;
const ESCAPES: Record<string, string> = { n: ' ', t: ' ', W: ' ' };
const KINDS: [RegExp, ConceptKind][] = [
  [/^(?:DOID|MONDO|HP|Orphanet|ORDO|SYMP|OMIM)$/, 'problem'],
  [/^(?:UBERON|FMA|CL|GO|PATO|BFO|SO)$/, 'other'],
];
/** Mondo says of each cross-reference whether it is the same concept. */
const INEXACT =
  /MONDO:(?:relatedTo|directSiblingOf|mondoIs\w+|su(?:b|per)ClassOf|otherHierarchy|obsolete\w*)/;

/** A stanza's values, as written, by tag. */
type Term = Map<string, string[]>;

const unescaped = (text: string): string =>
  text.replace(/\\(.)/g, (_, letter: string) => ESCAPES[letter] ?? letter);

/** Without the comment and the modifiers that may follow it. */
const plain = (value: string): string =>
  unescaped(
    value
      .replace(/(?:^|\s)!.*$/, '')
      .trimEnd()
      .replace(/\s\{[^{}]*=[^{}]*\}$/, ''),
  ).trim();

const idIn = (value: string): string => unescaped(value.split(/\s/, 1)[0]);

/** A synonym with no scope is RELATED. */
function roleOf(tag: string, qualifiers: string): NameRole {
  const [words] = qualifiers.split('[', 1);
  if (tag !== 'exact_synonym' && !/^\s*EXACT\b/.test(words)) return 'related';
  return /abbreviation|acronym|OMO:000300[01]|OMO:0003012/i.test(words) ? 'abbreviation' : 'synonym';
}

function addTerm(reading: Reading, term: Term): void {
  const { sink } = reading;
  const all = (tag: string): string[] => term.get(tag) ?? [];
  const [id, name] = [idIn(all('id')[0] ?? ''), plain(all('name')[0] ?? '')];
  const prefix = /^([^:]+):/.exec(id)?.[1] ?? null;
  if (!reading.wants(prefix)) return;
  for (const other of all('alt_id')) sink.retired(idIn(other), id);
  if (plain(all('is_obsolete')[0] ?? '') === 'true') {
    if (all('replaced_by').length === 1) sink.retired(id, idIn(all('replaced_by')[0]));
    return reading.leaveOut(RETIRED_CONCEPTS);
  }
  if (id === '' || name === '') return reading.leaveOut(INCOMPLETE_ROWS);
  sink.concept(id, name, { kind: KINDS.find(([prefixes]) => prefixes.test(prefix ?? ''))?.[1] });
  const own = splitCode(id);
  if (own) sink.code(id, standardCode(own.system, own.code));
  for (const [tag, values] of term)
    if (tag.endsWith('synonym'))
      for (const [, text, qualifiers] of values.map((value) => QUOTED.exec(value)!))
        sink.synonym(id, unescaped(text), roleOf(tag, qualifiers));
  for (const parent of all('is_a')) sink.parent(id, idIn(parent));
  for (const value of [...all('xref'), ...all('xref_analog')]) {
    const [, system, code] = /^([^:]+):(?!\/\/)(.+)$/.exec(idIn(value)) ?? [];
    if (system && system !== 'url' && !INEXACT.test(value)) sink.code(id, standardCode(system, code));
    else reading.leaveOut('Cross-references that are no code of the same concept');
  }
  reading.leaveOut(OTHER_RELATIONSHIPS, all('relationship').length);
}

export const obo: VocabularyFormat = (files) => {
  const main = topmost(files.filter(({ name, head }) => /\.obo$/i.test(name) || OPENING.test(head)));
  if (!main) return undefined;
  const ontology = /^ontology: *(\S+)/m.exec(main.head)?.[1];
  return {
    description: ontology ? `The OBO ontology ${ontology}` : 'An OBO ontology',
    files: [main],
    async read(reading) {
      let term: Term | undefined;
      let continued = '';
      let last = 0;
      await eachLine(reading, main, (written, number, isUnended) => {
        if (isUnended && main.size > LARGEST_TYPED)
          refuse(
            'It seems to be cut short, since its last line has no end. If it is whole, add a line break there.',
          );
        const line = continued + written.trim();
        last = number;
        continued = /(?<!\\)\\$/.test(line) ? line.slice(0, -1) : '';
        if (continued !== '' || line.startsWith('!')) return;
        if (/^\[\w+\]/.test(line)) {
          if (term) addTerm(reading, term);
          term = line.startsWith('[Term]') ? new Map() : undefined;
          return;
        }
        const [, tag, value] =
          /^([\w-]+):\s*(.*)$/.exec(line) ?? refuseLine(number, isUnended, 'is not a tag and its value');
        if (/synonym$|^def$/.test(tag) && !QUOTED.test(value))
          refuseLine(number, isUnended, 'has no text in quotation marks');
        if (isUnended && value === '') refuseAsCutShort(number);
        term?.getOrInsert(tag, []).push(value);
      });
      if (term && !term.has('name') && !term.has('is_obsolete'))
        refuse(`${main.name} is cut short: its last term, at line ${last}, has no name.`);
      if (term) addTerm(reading, term);
    },
  };
};
