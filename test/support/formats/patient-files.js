// Invented messages and documents that differ in how they name their patient.
import { headingsOf } from '../../../electron/engine/store/documents.ts';
import { corpusId } from '../../../electron/engine/store/corpora.ts';
import { writeFiles } from '../notes.js';
import { run } from '../workspace.js';

export const textFor = (id) => `Seen as ${id}, with a wheeze.`;

export const hl7 = (id, identifiers, sender = 'ASHBY') =>
  [
    `MSH|^~\\&|RIS|${sender}|||20230102||ORU^R01|m${id}|P|2.5`,
    `PID|1||${identifiers}||Lark^Una`,
    `OBR|1||${id}|US^Ultrasound|||20230102`,
    `OBX|1|TX|||${textFor(id)}||||||F\r`,
  ].join('\r');

export const cda = (id, ...identifiers) =>
  `<ClinicalDocument xmlns="urn:hl7-org:v3"><recordTarget><patientRole>${identifiers.map((own) => `<id ${own}/>`).join('')}</patientRole></recordTarget>
   <component><structuredBody><component><section><text>${textFor(id)}</text></section></component></structuredBody></component></ClinicalDocument>`;

export const fhirNote = (id, subject, ...contained) => ({
  resourceType: 'DocumentReference',
  id,
  subject: typeof subject === 'string' ? { reference: subject } : subject,
  contained,
  content: [{ attachment: { contentType: 'text/plain', data: btoa(textFor(id)) } }],
});

export const fhirPatient = (id, ...identifier) => ({ resourceType: 'Patient', id, identifier });

export const bundle = (...entries) =>
  JSON.stringify({
    resourceType: 'Bundle',
    entry: entries.map((entry) =>
      Array.isArray(entry) ? { fullUrl: entry[0], resource: entry[1] } : { resource: entry },
    ),
  });

export const lines = (...records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');

export const bring = (workspace, files, request) =>
  run(workspace, { kind: 'import', corpus: 'c', paths: [writeFiles(files)], ...request });

/** Each note's patient, by the note's id. */
export const patientsIn = (workspace, corpus = 'c') =>
  Object.fromEntries(
    headingsOf(workspace, corpusId(workspace, corpus)).map(({ recordId, patient }) => [recordId, patient]),
  );
