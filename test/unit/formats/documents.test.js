import { globSync } from 'node:fs';
import { join, relative } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { describeWithSharedData, sharedData } from '../../support/shared.js';
import { base64, cdaOf, docxOf, hl7Of, outcomeOf, pdfOf, zipOf } from './makers.js';
import { documentsOf, folderWith, readAll } from './support.js';

const textOf = async (name, content) => {
  const { texts, skipped } = await outcomeOf({ [name]: content });
  return texts.length === 1 ? texts[0] : { texts, skipped };
};
const reasonFor = async (name, content) => (await outcomeOf({ [name]: content })).skipped.join();

describe('documents', () => {
  it('RTF gives its body: code pages, symbols, cells and powers, and nothing hidden or deleted', async () => {
    const rtf =
      String.raw`{\rtf1\ansi\ansicpg1252{\fonttbl{\f0 Arial;}{\f1\fcharset2 Symbol;}}{\info{\author Clerk}}{\header Page 1}{\*\unknown no}
      Caf\'e9 \u8805? 50 {\f1 m}g{\v secret}{\deleted not} \{x\} 10{\super 9}\par a\cell b\cell\row}`.replace(
        /\n +/,
        '',
      );
    expect(await textOf('a.doc', rtf)).toBe('Café ≥ 50 μg {x} 10^9\na\tb');
  });

  it('HTML gives what a reader sees', async () => {
    const html = `<html><head><title>T</title><style>p{}</style></head><body><h1>Plan</h1><p>Rest &amp;\n fluids<br>now <b>on</b>ly<script>x</script></p>
      <table><tr><td><p>WBC</p></td><td>4 × 10<sup>9</sup></td></tr><tr><td>Hb</td><td>9</td></tr></table><p hidden>no</p><pre> a\n  b</pre></body></html>`;
    expect(await textOf('a.htm', html)).toBe(
      'Plan\n\nRest & fluids\nnow only\n\nWBC\t4 × 10^9\nHb\t9\n\n a\n  b',
    );
  });

  it('Word gives its paragraphs and line breaks, without deleted words', async () => {
    const body =
      '<w:p><w:r><w:t>No fever.</w:t><w:br/><w:t>Walks.</w:t></w:r><w:del><w:r><w:delText>Runs.</w:delText></w:r></w:del></w:p>';
    expect(await textOf('a.docx', docxOf(body))).toBe('No fever.\nWalks.');
  });

  it('PDF gives its text layer', async () => {
    expect(await textOf('a.pdf', pdfOf([['No fever.', 'Walks.'], ['Eats.']]))).toBe(
      'No fever.\nWalks.\n\nEats.',
    );
  });

  it('CDA gives its sections and not their entries, or else the document that it embeds', async () => {
    const section =
      '<section><title>Problems</title><text><list><item>Asthma</item><item>Gout</item></list></text><entry><text>coded</text></entry></section>';
    expect(
      (
        await outcomeOf({
          'a.xml': cdaOf(`<structuredBody><component>${section}</component></structuredBody>`),
        })
      ).notes,
    ).toMatchObject([
      {
        id: 'a',
        text: 'Problems\n• Asthma\n• Gout',
        spans: null,
        patient: '0042',
        date: '2024-03-05',
        type: 'Progress note',
        title: 'Ward round',
      },
    ]);
    expect(
      await textOf(
        'a.xml',
        cdaOf(
          `<nonXMLBody><text mediaType="text/rtf" representation="B64">${base64('{\\rtf1 Well.}')}</text></nonXMLBody>`,
        ),
      ),
    ).toBe('Well.');
  });
});

describe('HL7', () => {
  it('gives a note for each report of a framed batch, with escapes undone', async () => {
    const first = hl7Of(
      'ORU^R01',
      'OBR|1||F1|71020^Chest film|||20240304',
      'OBX|1|FT|x||A \\T\\ E\\.br\\2\\S\\3 \\XC3A9\\~Next',
      'OBX|2|NM|y||7',
      'OBR|2||F2|^Knee',
      'OBX|1|TX|x||No frac',
      'ADD|ture.',
      'OBX|2|TX|x||Wrong||||||W',
    );
    const { notes, report } = await outcomeOf({
      'a.dat': `FHS|^~\\&\r\x0B${first}\x1C\r\n${hl7Of('ADT^A01')}BTS|2\r`,
    });
    expect(notes).toMatchObject([
      {
        id: 'F1',
        text: 'A & E\n2^3 é\nNext\n\ny: 7',
        patient: '0042',
        date: '2024-03-04',
        title: 'Chest film',
      },
      { id: 'F2', text: 'No fracture.', date: '2024-03-05' },
    ]);
    expect(report).toMatch(/dropped message 2: It is an HL7 ADT message[^]*withdrew/);
  });

  it('reads an embedded PDF that is spread over segments, and other separators', async () => {
    const parts = base64(pdfOf([['No fever.']]))
      .match(/.{1,200}/g)
      .map((data) => `OBX|1|ED|x||^application^pdf^Base64^${data}`);
    expect(
      (await outcomeOf({ 'a.hl7': hl7Of('MDM^T02', 'TXA|1|DS||20240301||||||||D9', ...parts) })).notes,
    ).toMatchObject([{ id: 'D9', type: 'DS', text: 'No fever.' }]);
    expect(await textOf('a.hl7', hl7Of('ORU^R01', 'OBX|1|TX|x||One\n\ntwo \\F\\').replaceAll('|', '!'))).toBe(
      'One\n\ntwo !',
    );
  });
});

describe('FHIR', () => {
  const reference = (id, ...attachments) => ({
    resourceType: 'DocumentReference',
    id,
    subject: { reference: 'urn:uuid:9' },
    content: attachments.map((attachment) => ({ attachment })),
  });

  it('resolves references within a Bundle, and reports those that leave it', async () => {
    const resources = [
      reference(
        'forms',
        { contentType: 'application/pdf', data: base64(pdfOf([['Caffe']])) },
        {
          contentType: 'text/plain; charset=iso-8859-1',
          data: base64(Buffer.from('Caffe, c\xe8', 'latin1')),
        },
      ),
      reference('inside', { url: 'Binary/b' }),
      { resourceType: 'Binary', id: 'b', contentType: 'text/html', data: base64('<p>From a binary.</p>') },
      reference('outside', { url: 'https://records.example/Binary/c' }),
      {
        resourceType: 'DiagnosticReport',
        id: 'report',
        effectiveDateTime: '2024-03-05T10:00:00Z',
        conclusion: 'No fracture.',
      },
    ];
    const entry = [
      { fullUrl: 'urn:uuid:9', resource: { resourceType: 'Patient', id: '0042' } },
      ...resources.map((resource) => ({ resource })),
    ];
    const { notes, report } = await outcomeOf({
      'a.json': JSON.stringify({ resourceType: 'Bundle', entry }),
    });
    expect(notes).toMatchObject([
      { id: 'forms', text: 'Caffe, cè', patient: '0042' },
      { id: 'inside', text: 'From a binary.' },
      { id: 'report', text: 'No fracture.', date: '2024-03-05' },
    ]);
    expect(report).toMatch(/entry 5: It only refers to a document outside/);
  });
});

describe('archives', () => {
  it('are read at any depth, with annotations paired, and nothing reaches the disk', async () => {
    const inner = zipOf({ 'a.txt': 'Fever.', 'a.ann': 'T1\tproblem 0 5\tFever\n' });
    const folder = folderWith({
      'in/all.zip': zipOf({
        '../../climbs.txt': 'Well.',
        'b.txt.gz': gzipSync('Packed.'),
        'c.zip': inner,
        'd.png': 'x',
      }),
    });
    const items = await readAll(join(folder, 'in'));
    expect(documentsOf(items).map(({ id, text, spans }) => [id, text, spans?.length])).toEqual([
      ['all/b', 'Packed.', undefined],
      ['all/c/a', 'Fever.', 1],
      ['all/climbs', 'Well.', undefined],
    ]);
    expect(items.at(-1)).toMatchObject({ kind: 'skipped', path: join(folder, 'in/all.zip/d.png') });
    expect(globSync('**/*.*', { cwd: folder })).toEqual([join('in', 'all.zip')]);
  });
});

describe('what cannot be read says why', () => {
  const patched = (bytes, offset, value) => {
    bytes.writeUInt32LE(value, bytes.indexOf('PK\x01\x02') + offset);
    return bytes;
  };
  const lock = `/ID[<01><01>]/Encrypt<</Filter/Standard/V 1/R 2/P -1/O<${'00'.repeat(32)}>/U<${'00'.repeat(32)}>>>`;

  it.each([
    ['locked.pdf', pdfOf([['x']], lock), 'needs a password'],
    ['cut.pdf', '%PDF-1.7\nnothing', 'damaged PDF'],
    ['locked.docx', Buffer.from('d0cf11e0a1b11ae1', 'hex'), 'encrypted with a password'],
    ['cut.docx', docxOf('').subarray(0, 60), 'damaged or unfinished ZIP'],
    ['cut.rtf', '{\\rtf1 Well', 'cut short'],
    ['cut.xml', cdaOf('<structuredBody>').slice(0, -40), 'cut short'],
    ['cut.gz', gzipSync('Well. '.repeat(100)).subarray(0, 20), 'unfinished gzip'],
    ['entities.xml', `<!DOCTYPE a [<!ENTITY x "y">]>${cdaOf('&x;').slice(21)}`, 'never expands'],
    ['deep.xml', cdaOf('<a>'.repeat(600)), 'more than 500 deep'],
    ['deep.json', '['.repeat(600), 'more than 500 deep'],
    ['deep.rtf', `{\\rtf1${'{'.repeat(600)}`, 'more than 500 deep'],
    ['nested.gz', [1, 2, 3, 4, 5, 6].reduce((bytes) => gzipSync(bytes), 'Well.'), 'more than 5 levels'],
    ['swells.zip', patched(zipOf({ 'a.txt': 'Well.' }), 24, 4e9), '200 times its size'],
    ['changed.zip', patched(zipOf({ 'a.txt': 'Well.' }), 16, 1), 'checksum'],
    ['locked.zip', patched(zipOf({ 'a.txt': 'Well. '.repeat(9) }), 8, 0x80001), 'encrypted'],
    ['long.txt.gz', gzipSync(Buffer.alloc(21e6, 'a '), { level: 1 }), '20 MB'],
    ['other.xml', '<?xml version="1.0"?><rows/>', 'not CDA'],
  ])('%s', async (name, content, reason) => expect(await reasonFor(name, content)).toContain(reason));
});

describeWithSharedData('samples from other tools', () => {
  it('give their narrative, or the reason why they have none', async () => {
    const folder = join(sharedData, 'formats');
    const items = (await readAll(folder)).filter(({ path }) => !path.endsWith('LICENSE'));
    const skipped = items
      .filter(({ kind }) => kind === 'skipped')
      .map(({ path, reason }) => [
        relative(folder, path).replace('\\', '/'),
        /outside the file, which Chartmark never follows\.$/.test(reason)
          ? 'outside'
          : /no narrative|no notes/.test(reason),
      ]);
    expect(Object.fromEntries(skipped)).toEqual({
      'ccda/Unstructured_Document_reference.ccda': 'outside',
      'fhir/DiagnosticReport-cardiology-report.json': 'outside',
      'fhir/bundle-docref-example1.json': 'outside',
      'fhir/Patient.ndjson': true,
      'fhir/diagnosticreport-cbc.json': true,
      ...Object.fromEntries(
        ['MDM-T01-01', 'MDM-T02-01', 'MDM-T06-01'].map((name) => [`hl7v2/${name}.hl7`, true]),
      ),
    });
    const texts = documentsOf(items).map(({ text }) => text);
    expect(texts).toHaveLength(323);
    expect(texts.filter((text) => /<\/\w+>|\\par|OBX\|/.test(text))).toEqual([]);
  });

  it('include the 127 notes of ACI-Bench, and not its dialogues', async () => {
    const notes = documentsOf(await readAll(join(sharedData, 'raw/aci-bench')));
    expect([notes.length, notes.filter(({ text }) => text.includes('[doctor]')).length]).toEqual([127, 0]);
  });
});
