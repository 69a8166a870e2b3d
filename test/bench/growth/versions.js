// Notes that share an id, and notes with many versions.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderWith, newWorkspace, run, times, wordFor } from './support.js';

/** Imports each state of one file in turn, and times the last. */
const imports =
  (name, ...states) =>
  async (n) => {
    const [folder, workspace] = [folderWith({}), newWorkspace()];
    const bring = (stateOf) => {
      writeFileSync(join(folder, name), stateOf(n));
      return run(workspace, { kind: 'import', corpus: 'notes', paths: [folder] });
    };
    for (const stateOf of states.slice(0, -1)) await bring(stateOf);
    return () => bring(states.at(-1)).finally(() => workspace.close());
  };
const rows =
  (rowOf, header = 'id,mrn,text') =>
  (n) =>
    `${header}\n${times(n, (at) => `${rowOf(at)}\n`)}`;
const results = (fieldsOf) => (n) =>
  times(n, (at) => {
    const { id = 'R', patient = 7, text = `Cough ${wordFor(at)} noted.`, status = 'C' } = fieldsOf(at);
    return `MSH|^~\\&|A|B|||20240305||ORU^R01|${at}|P|2.5\rPID|1||${patient}\rOBR|1||${id}\rOBX|1|TX|||${text}||||||${status}\r`;
  });
const chain = (numberOf) => (n) =>
  times(n, (at) => {
    const own = numberOf(at, n);
    return `MSH|^~\\&|A|B|||20240305||MDM^T10|1|P|2.5\rPID|1||7\rTXA|1|||||||||||D${own + 1}|D${own}\rOBX|1|TX|||Cough ${wordFor(own)}.\r`;
  });
const sameText = rows((at) => `1,P${at},Cough.`);
const samePatient = (word) => rows((at) => `1,P,${word} ${wordFor(at)}.`);

export const versionCases = {
  'versions: rows with one id and text': imports('a.csv', sameText),
  'versions: rows with one id and text, again': imports('a.csv', sameText, sameText),
  'versions: rows with one id and patient': imports('a.csv', samePatient('Cough')),
  'versions: rows with one id, all edited': imports('a.csv', samePatient('Cough'), samePatient('No cough')),
  'versions: rows that are all the same': imports(
    'a.csv',
    rows(() => '1,P,Cough.'),
  ),
  'versions: every row corrected': imports(
    'a.csv',
    ...['P', 'Q'].map((letter) => rows((at) => `${at},${letter}${at},Cough.`)),
  ),
  'versions: rows with no id, all moved': imports(
    'a.csv',
    ...[0, 1].map((step) => rows((at) => `P${at + step},Cough.`, 'mrn,text')),
  ),
  'versions: files with one id': (n) => {
    const files = Object.fromEntries(
      Array.from({ length: n }, (_, at) => [`${at}.csv`, `id,text\n1,${wordFor(at)}\n`]),
    );
    const [paths, workspace] = [[folderWith(files)], newWorkspace()];
    return () => run(workspace, { kind: 'import', corpus: 'notes', paths }).finally(() => workspace.close());
  },
  'versions: corrections of one report': imports(
    'a.hl7',
    results(() => ({})),
  ),
  'versions: one accession for every patient': imports(
    'a.hl7',
    results((at) => ({ patient: at, text: wordFor(at), status: 'F' })),
  ),
  'versions: a chain of replacements': imports(
    'a.hl7',
    chain((at) => at),
  ),
  'versions: a chain, backwards': imports(
    'a.hl7',
    chain((at, n) => n - at),
  ),
  'versions: a chain, with the links last': imports(
    'a.hl7',
    chain((at, n) => (2 * at < n ? 2 * at : 2 * (n - at) - 1)),
  ),
};
