// Files that are long, wide or deep in one way each.
import { strToU8, zipSync } from 'fflate';
import { findSources, readSource } from '../../../electron/engine/formats/read.ts';
import { folderWith, newWorkspace, run, times, wordFor } from './support.js';

const read = (filesOf) => (n) => {
  const folder = folderWith(filesOf(n));
  return async () => {
    let refusal;
    for (const source of findSources([folder]))
      for await (const item of readSource(source)) refusal ??= item.reason;
    return refusal;
  };
};
const file = (name, contentOf) => read((n) => ({ [name]: contentOf(n) }));
const imported = (filesOf) => (n) => {
  const [paths, workspace] = [[folderWith(filesOf(n))], newWorkspace()];
  return () => run(workspace, { kind: 'import', corpus: 'notes', paths }).finally(() => workspace.close());
};

const zip = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)])), {
    level: 0,
  });
const wordFile = (bodyOf) =>
  file('a.docx', (n) => zip({ 'word/document.xml': `<document><body>${bodyOf(n)}</body></document>` }));
const cell = (text, place = '') => `<c ${place} t="inlineStr"><is><t>${text}</t></is></c>`;
const workbook = (rows) =>
  zip({
    'xl/workbook.xml': '<workbook><sheets><sheet name="a" r:id="1"/></sheets></workbook>',
    'xl/_rels/workbook.xml.rels': '<Relationships><Relationship Id="1" Target="a.xml"/></Relationships>',
    'xl/a.xml': `<worksheet><sheetData>${rows}</sheetData></worksheet>`,
  });
const hl7 = (rest) => `MSH|^~\\&|A|B|||20240305||ORU^R01|1|P|2.5\rPID|1||7\rOBR|1||R\r${rest}\r`;
const cda = (text) =>
  `<ClinicalDocument><component><structuredBody><component><section><text>${text}</text></section></component></structuredBody></component></ClinicalDocument>`;
const coughs = (n) => 'cough '.repeat(n);
const bratLines = (n, labelOf) => times(n, (at) => `T${at}\t${labelOf(at)} ${6 * at} ${6 * at + 5}\tcough\n`);
const brat = (annotationsOf) => read((n) => ({ 'a.txt': coughs(n), 'a.ann': annotationsOf(n) }));
const entities = (n, placeOf) => Array.from({ length: n }, (_, at) => ({ label: 'problem', ...placeOf(at) }));
const json = (recordOf) => file('a.jsonl', (n) => JSON.stringify(recordOf(n)));
const each = (n, make) => Array.from({ length: n }, (_, at) => make(at));

export const fileCases = {
  'import: distinct labels in a note': imported((n) => ({
    'a.txt': coughs(n),
    'a.ann': bratLines(n, wordFor),
  })),
  'import: a new label in each note': imported((n) => ({
    'a.jsonl': times(
      n,
      (at) => JSON.stringify({ id: at, text: 'cough', label: [[0, 5, wordFor(at)]] }),
      '\n',
    ),
  })),
  'import: spans on one word': imported((n) => ({
    'a.txt': 'No cough.',
    'a.ann': times(n, (at) => `T${at}\t${wordFor(at)} 3 8\tcough\n`),
  })),
  'import: long spans, unquoted': imported((n) => ({
    'a.jsonl': JSON.stringify({ text: coughs(n), label: each(n, (at) => [0, 6 * at + 5, 'problem']) }),
  })),
  'import: assertions in a note': imported((n) => ({
    'a.jsonl': JSON.stringify({
      text: coughs(n),
      entities: entities(n, (at) => ({ start: 6 * at, end: 6 * at + 5, text: 'cough', assertion: 'absent' })),
    }),
  })),

  'text: spaces': file('a.txt', (n) => `a${' '.repeat(n)}b`),
  'text: leading spaces': file('a.txt', (n) => `${' '.repeat(n)}b`),
  'text: carriage returns': file('a.txt', (n) => `a${'\r'.repeat(n)}b`),
  'text: an open tag': file('a.txt', (n) => '<a>'.repeat(n)),
  'html: nested': file('a.html', (n) => `${'<div>'.repeat(n)}cough${'</div>'.repeat(n)}`),
  'html: never closed': file('a.html', (n) => '<font size=2>cough<br>'.repeat(n)),
  'html: stray end tags': file('a.html', (n) => `${'<b>'.repeat(n)}cough${'</i>'.repeat(n)}`),
  'html: nested pictures': file('a.html', (n) => `cough${'<svg>'.repeat(n)}`),
  'html: attributes': file('a.html', (n) => `<p ${times(n, wordFor, ' ')}>cough`),
  'html: a long style': file('a.html', (n) => `<p style="display${' '.repeat(n)}">cough`),
  'html: powers': file('a.html', (n) => '10<sup>2</sup>'.repeat(n)),
  'html: rules': file(
    'a.html',
    (n) =>
      `<style>${times(n, (at) => `.${wordFor(at)}{display:none}`)}</style>${times(n, (at) => `<p class="${wordFor(at)}">cough`)}`,
  ),
  'html: bad rules': file('a.html', (n) => `<style>${'p{*a b;(}\n@ ]'.repeat(n)}</style>cough`),
  'html: bad styles': file('a.html', (n) => `<style>${'p{a b;c}\n'.repeat(n)}</style>cough`),
  'html: striped rows': file(
    'a.html',
    (n) => `<style>tr:nth-child(even){background:grey}</style><table>${'<tr><td>cough<td>'.repeat(n)}`,
  ),
  'html: list items': file('a.html', (n) => `<ol reversed>${'<li>cough'.repeat(n)}`),
  'html: footnotes': file(
    'a.html',
    (n) =>
      `<p>${times(n, (at) => `5<a href="#fn${at}">1</a> mg `)}${times(n, (at) => `<p id="fn${at}">cough`)}`,
  ),
  'html: check boxes': file('a.html', (n) => '<input type=checkbox>cough'.repeat(n)),
  'html: text in a table': file('a.html', (n) => `<table>${'<tr><td>a</td></tr><b>cough</b>'.repeat(n)}`),
  'html: a long picture': file(
    'a.html',
    (n) => `cough<img src="data:image/png;base64,${'A'.repeat(100 * n)}">`,
  ),
  'html: tags in a cell': file('a.csv', (n) => `id,text\n1,${'<b>a</b> <5 &amp; <a b=c'.repeat(n)}`),
  'xlsx: merged cells': file('a.xlsx', (n) =>
    workbook(
      `<row>${cell('mrn')}${cell('text')}</row>${`<row>${cell('7')}${cell('cough')}</row>`.repeat(2 * n)}${times(n, (at) => `<mergeCell ref="A${2 * at + 2}:A${2 * at + 3}"/>`)}`,
    ),
  ),
  'cda: nested': file('a.xml', (n) => cda(`${'<content>'.repeat(n)}cough${'</content>'.repeat(n)}`)),
  'cda: paragraphs': file('a.xml', (n) => cda('<paragraph>cough</paragraph>'.repeat(n))),
  'cda: a long name': file('a.xml', (n) => `<${'a'.repeat(n)}>`),
  'rtf: nested': file('a.rtf', (n) => `{\\rtf1 ${'{'.repeat(n)}cough${'}'.repeat(n)}}`),
  'rtf: a long font name': file(
    'a.rtf',
    (n) => `{\\rtf1{\\fonttbl{\\f0 ${'a'.repeat(10 * n)};}}\\f0 ${'a\\par '.repeat(n)}}`,
  ),
  'rtf: a long run': file('a.rtf', (n) => `{\\rtf1 ${coughs(n)}}`),
  'rtf: a picture in lines': file('a.rtf', (n) => `{\\rtf1 a{\\pict ${'00ff00ff\r\n'.repeat(n)}}}`),
  'rtf: cells': file(
    'a.rtf',
    (n) => `{\\rtf1\\trowd${times(n, (at) => `\\cellx${at}`, '')} ${'a\\cell '.repeat(n)}\\row}`,
  ),
  'rtf: rows': file(
    'a.rtf',
    (n) => `{\\rtf1 ${times(n, (at) => `\\trowd\\cellx${at} a\\cell b\\cell\\row `, '')}}`,
  ),
  'rtf: footnotes': file('a.rtf', (n) => `{\\rtf1 ${'5{\\footnote a} mg '.repeat(n)}}`),
  'rtf: powers and struck words': file('a.rtf', (n) => `{\\rtf1 ${'10{\\super 2}{\\strike a}'.repeat(n)}}`),
  'docx: paragraphs': wordFile((n) => '<p><r><t>cough</t></r></p>'.repeat(n)),
  'docx: hidden paragraphs': wordFile((n) =>
    '<p><pPr><rPr><vanish/></rPr></pPr><r><t>a</t></r></p>'.repeat(n),
  ),
  'docx: fields': wordFile((n) => `<p>${'<fldSimple instr="SYMBOL 109"/>'.repeat(n)}</p>`),
  'docx: merged cells': wordFile(
    (n) =>
      `<tbl><tr>${'<tc><tcPr><gridSpan val="9"/></tcPr><p><r><t>a</t></r></p></tc>'.repeat(n)}</tr></tbl>`,
  ),
  'rtf: escapes': file('a.rtf', (n) => `{\\rtf1 ${"\\'e9".repeat(n)}}`),

  'csv: columns': file(
    'a.csv',
    (n) => `text,${times(n, wordFor, ',')}\n${`cough${',1'.repeat(n)}\n`.repeat(3)}`,
  ),
  'csv: columns, rows short': file(
    'a.csv',
    (n) => `id,text,${times(n, wordFor, ',')}\n${'1,cough\n'.repeat(n)}`,
  ),
  'csv: columns, none known': file('a.csv', (n) => `${times(n, wordFor, ',')}\n${'1,'.repeat(n)}\n`),
  'csv: columns of one name': file(
    'a.csv',
    (n) => `text${times(n, (at) => `,${at}.id`)}\ncough${',1'.repeat(n)}\n`,
  ),
  'csv: empty columns': file('a.csv', (n) => `id,text${','.repeat(n)}\n1,cough${','.repeat(n)}\n`),
  'csv: a long name': file('a.csv', (n) => `a,${' '.repeat(n)}.\n1,2\n`),
  'csv: a long date': file('a.csv', (n) => `text,date\ncough,Mar${' '.repeat(n)}x\n`),
  'csv: a long cell': file('a.csv', (n) => `id,body text\n1,"${'a'.repeat(n)} ${'\r'.repeat(n)}"\n`),
  'csv: quotation marks': file('a.csv', (n) => `id,text\n1,"${'""'.repeat(n)}"\n2,a${'"'.repeat(n)}\n`),
  'csv: rows of one note': file('a.csv', (n) => `id,line,text\n${times(n, (at) => `1,${at},cough\n`)}`),
  'xlsx: columns': file('a.xlsx', (n) =>
    workbook(
      `<row>${cell('text')}${times(n, (at) => cell(wordFor(at)))}</row><row>${cell('cough').repeat(n)}</row>`,
    ),
  ),
  'xlsx: a far cell in each row': file('a.xlsx', (n) =>
    workbook(`<row>${cell('text')}</row>${`<row>${cell('cough')}${cell('', 'r="XFD1"')}</row>`.repeat(n)}`),
  ),
  'json: fields': json((n) => ({ text: 'cough', ...Object.fromEntries(each(n, (at) => [wordFor(at), at])) })),
  'json: a new field in each record': file('a.jsonl', (n) =>
    times(n, (at) => `{"text":"cough","${wordFor(at)}":1}\n`),
  ),
  'json: nested': file('a.json', (n) => `{"text":"cough","a":${'['.repeat(n)}${']'.repeat(n)}}`),
  'json: nested, in lines': file('a.jsonl', (n) => `{"text":"cough","a":${'['.repeat(n)}${']'.repeat(n)}}\n`),
  'json: a long string': file('a.json', (n) => JSON.stringify([{ text: 'cough\n'.repeat(10 * n) }])),
  'json: medications': json((n) => ({
    text: coughs(2 * n),
    entities: entities(n, (at) => ({ start: 12 * at, end: 12 * at + 5, text: 'cough' })),
    medications: each(n, (at) => ({ dosage: [{ start: 12 * at + 6, end: 12 * at + 11, text: 'cough' }] })),
  })),

  'brat: spaces in a line': brat((n) => `T1\tproblem${' '.repeat(n)}x\n`),
  'brat: pieces': brat(
    (n) => `T1\tproblem ${times(n, (at) => `${6 * at} ${6 * at + 5}`, ';')}\t${coughs(n).trim()}\n`,
  ),
  'brat: pieces and a quote that runs on': brat(
    (n) => `T1\tproblem ${times(n, (at) => `${6 * at} ${6 * at + 5}`, ';')}\t${'a\n'.repeat(n)}`,
  ),
  'brat: offsets with no end': brat((n) => `T1\tproblem ${'1 2;'.repeat(n)}x\n`),
  'conll: tokens': file('a.conll', (n) => 'no O\ncough B-problem\n'.repeat(n)),
  'conll: columns': file('a.conll', (n) => `cough${' x'.repeat(n)} B-problem\n`.repeat(3)),
  'conll: quotation marks': file('a.conll', (n) => `a,O\nb,B-x\n${',"a'.repeat(n)}\n`),
  'pubtator: mentions': file(
    'a.pubtator',
    (n) => `1|t|${coughs(n)}\n${times(n, (at) => `1\t${6 * at}\t${6 * at + 5}\tcough\tproblem\n`)}`,
  ),
  'pubtator: spaces': file('a.pubtator', (n) => `1|t|cough\n${' '.repeat(n)}x\n`),
  'pubtator: spaces within': file('a.pubtator', (n) => `1|t|cough\nx${' '.repeat(n)}x\n`),
  'bioc: passages': json((n) => ({
    passages: each(n, (at) => ({
      offset: 6 * at,
      text: 'cough',
      annotations: [{ text: 'cough', locations: [{ offset: 6 * at, length: 5 }] }],
    })),
  })),
  'i2b2: concepts on a line': read((n) => ({
    'a.txt': coughs(n),
    'a.con': times(n, (at) => `c="cough" 1:${at} 1:${at}||t="problem"\n`),
  })),
  'i2b2: carriage returns': read((n) => ({
    'a.txt': `cough${'\r'.repeat(n)}a`,
    'a.con': 'c="cough" 1:0 1:0||t="problem"',
  })),
  'i2b2: digits': read((n) => ({ 'a.txt': 'cough', 'a.m': `m="cough" ${'1'.repeat(n)}` })),
  'i2b2: long tags': file(
    'a.xml',
    (n) =>
      `<ClinicalNarrativeTemporalAnnotation><TEXT>${coughs(n)}</TEXT><TAGS>${`<EVENT start="0" end="${6 * n}" text="a" type="A"/>`.repeat(n)}</TAGS></ClinicalNarrativeTemporalAnnotation>`,
  ),
  'i2b2: notes of one name': file('a.zip', (n) =>
    zip(
      Object.fromEntries(
        each(n / 10, (at) => [
          [`${at}/a.txt`, 'cough'],
          [`${at}/a.con`, ''],
        ]).flat(),
      ),
    ),
  ),
  'zip: files': file('a.zip', (n) => zip(Object.fromEntries(each(n / 10, (at) => [`${at}.txt`, 'cough'])))),

  'hl7: segments': file('a.hl7', (n) => hl7('OBX|1|TX|||cough\r'.repeat(n))),
  'hl7: parts of a document': file('a.hl7', (n) =>
    hl7(`OBX|1|ED|a||^text^plain^Base64^${'YWJj'.repeat(10)}\r`.repeat(n)),
  ),
  'hl7: identifiers and orders': file('a.hl7', (n) =>
    hl7(`PID|1||${times(n, String, '~')}\r${'OBR|1\rOBX|1|TX|||cough\r'.repeat(n)}`),
  ),
  'hl7: blank lines': file('a.hl7', (n) => `${'\n'.repeat(n)}x\n`),
  'hl7: frames': file('a.hl7', (n) => hl7(`OBX|1|TX|||${coughs(1000)}${'\x1C'.repeat(n)}a`)),
  'hl7: escapes': file('a.hl7', (n) => hl7(`OBX|1|TX|||${'a\\.br\\'.repeat(n)}`)),
  'hl7: continuations': file('a.hl7', (n) =>
    hl7(
      `OBX|1|TX|||a\r${'DSC|p\rMSH|^~\\&|A|B|||20240305||ORU^R01|2|P|2.5||p\rPID|1||7\rOBR|1||R\rOBX|1|TX|||cough\r'.repeat(n)}`,
    ),
  ),
  'hl7: unfinished messages': file('a.hl7', (n) => hl7('OBX|1|TX|||cough\rDSC|p').repeat(n)),
  'hl7: values and comments': file('a.hl7', (n) =>
    hl7(times(n, (at) => `OBX|1|NM|${at}^Test||7|mg\rNTE|1||cough\r`, '')),
  ),
  'hl7: hexadecimal escapes': file('a.hl7', (n) => hl7(`OBX|1|TX|||${'\\X41\\'.repeat(n)}`)),
  'fhir: attachments': json((n) => ({
    resourceType: 'DocumentReference',
    content: Array.from({ length: n }, (_, at) => ({
      attachment: { contentType: at % 2 ? 'text/plain' : 'text/html', data: btoa(`Cough on day ${at}.`) },
    })),
  })),
  'fhir: contained results': json((n) => ({
    resourceType: 'DiagnosticReport',
    contained: each(n, (at) => ({ id: wordFor(at), valueString: 'cough' })),
    result: each(n, (at) => ({ reference: `#${wordFor(at)}` })),
  })),
  'fhir: one result many times': json((n) => ({
    resourceType: 'DiagnosticReport',
    contained: [{ id: 'a', valueString: coughs(n) }],
    result: each(n, () => ({ reference: '#a' })),
  })),
  'fhir: entries': json((n) => ({
    resourceType: 'Bundle',
    entry: each(n, (at) => ({
      resource: { resourceType: 'DiagnosticReport', id: wordFor(at), conclusion: 'cough' },
    })),
  })),
};
