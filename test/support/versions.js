// Invented reports that replace and withdraw one another, and what a corpus makes of them.
import { corpusId } from '../../electron/engine/store/corpora.ts';
import { headingsOf, textOf } from '../../electron/engine/store/documents.ts';
import { listImportLines } from '../../electron/engine/store/import/import-lines.ts';
import { countUndecided } from '../../electron/engine/store/versions/possible-versions.ts';
import { writeFiles } from './notes.js';
import { newWorkspace, run } from './workspace.js';

const segment = (name, fields) =>
  [name, ...Array.from({ length: Math.max(...Object.keys(fields)) }, (_, at) => fields[at + 1] ?? '')].join(
    '|',
  );

function message(
  kind,
  { text, value = 'F', patient = 'P1', sender = 'ASHBY', at = '202301021200', control = 'x' },
  middle,
) {
  return [
    `MSH|^~\\&|RIS|${sender}|||${at}||${kind}|${control}|P|2.5`,
    `PID|1||${patient}^^^${sender}^MR`,
    middle,
    ...[text ?? []]
      .flat()
      .map((line, index) =>
        segment('OBX', { 1: index + 1, 2: 'TX', 5: line, 11: [value].flat().at(index) ?? value }),
      ),
    '',
  ].join('\r');
}

export const oru = ({ id = 'K1', service = 'US', day = '20230102', status = 'F', ...rest }) =>
  message(
    'ORU^R01',
    { value: status, ...rest },
    segment('OBR', { 1: 1, 3: id, 4: service, 7: day, 25: status }),
  );

export const mdm = (event, { id = 'D1', parent, completion = 'AU', availability = 'AV', ...rest }) =>
  message(
    `MDM^${event}`,
    rest,
    segment('TXA', { 1: 1, 2: 'CN', 4: '20230102', 12: id, 13: parent, 17: completion, 19: availability }),
  );

export const fhir = ({ text, patient = 'p1', replaces, appends, ...rest }) =>
  JSON.stringify({
    resourceType: 'DocumentReference',
    id: 'f1',
    status: 'current',
    date: '2023-01-02T09:00:00Z',
    subject: patient ? { reference: `Patient/${patient}` } : undefined,
    content: text && [{ attachment: { contentType: 'text/plain', data: btoa(text) } }],
    relatesTo: Object.entries({ replaces, appends })
      .filter(([, target]) => target)
      .map(([code, target]) => ({
        code,
        target: typeof target === 'string' ? { reference: `DocumentReference/${target}` } : target,
      })),
    ...rest,
  });

export const cda = ({ id, text, set, version, replaces, appends, patient = '77' }) =>
  `<ClinicalDocument xmlns="urn:hl7-org:v3"><id root="2.999.7" extension="${id}"/><effectiveTime value="20230102"/>
   ${set ? `<setId root="2.999.8" extension="${set}"/><versionNumber value="${version}"/>` : ''}
   <recordTarget><patientRole><id root="2.999.9" extension="${patient}"/></patientRole></recordTarget>
   ${replaces || appends ? `<relatedDocument typeCode="${replaces ? 'RPLC' : 'APND'}"><parentDocument><id root="2.999.7" extension="${replaces ?? appends}"/></parentDocument></relatedDocument>` : ''}
   <component><structuredBody><component><section><text>${text}</text></section></component></structuredBody></component></ClinicalDocument>`;

export const orders = (items) =>
  items.length < 2
    ? [items]
    : items.flatMap((item, at) => orders(items.toSpliced(at, 1)).map((rest) => [item, ...rest]));

/** One corpus, and one folder that files are put in. */
export function filing(workspace = newWorkspace(), corpus = 'c') {
  const folder = writeFiles({});
  const notes = () =>
    headingsOf(workspace, corpusId(workspace, corpus))
      .map((heading) => ({ ...heading, text: textOf(workspace, heading.id).trim() }))
      .toArray();
  return {
    workspace,
    folder,
    notes,
    texts: () =>
      notes()
        .map(({ text }) => text)
        .sort(),
    /** As "id patient text". */
    rows: () =>
      notes()
        .map(({ recordId, patient, text }) => `${recordId} ${patient ?? '-'} ${text}`)
        .sort(),
    undecided: () => countUndecided(workspace, corpusId(workspace, corpus)),
    /** Writes the files, and imports those alone. */
    async bring(files, request) {
      writeFiles(files, folder);
      const paths = Object.keys(files).map((name) => `${folder}/${name}`);
      const summary = await run(workspace, { kind: 'import', corpus, paths, ...request });
      const { rows } = listImportLines(workspace, { jobId: summary.jobId, offset: 0, limit: 100 });
      return {
        ...summary,
        report: rows
          .filter(({ subject }) => subject === 'record')
          .map(({ reason }) => reason)
          .join('\n'),
      };
    },
  };
}
