import { describe, expect, it } from 'vitest';
import { inMemory } from '../../../../electron/engine/formats/containers/content.ts';
import { openZip } from '../../../../electron/engine/formats/containers/zip.ts';
import { docxText } from '../../../../electron/engine/formats/docx/read.ts';
import { outcomeOf, zipOf } from '../makers.js';
import {
  cell,
  code,
  compoundFileOf,
  control,
  controlData,
  docx,
  field,
  mark,
  p,
  relations,
  row,
  run,
  styled,
  table,
  val,
} from './docx-maker.js';

async function read(bytes) {
  const { texts, skipped, report } = await outcomeOf({ 'a.docx': bytes });
  return [texts[0] ?? skipped[0], report.replace(/^\w+ null: /gm, '')];
}
const expectRead = async (bytes, text, report = '') => expect(await read(bytes)).toEqual([text, report]);

const font = (name) => `<w:rFonts w:ascii="${name}" w:hAnsi="${name}"/>`;
const style = (type, id, format, more = '') =>
  `<w:style w:type="${type}" w:styleId="${id}">${more}<w:rPr>${format}</w:rPr></w:style>`;
const [STRIKE, VANISH] = ['<w:strike/>', '<w:vanish/>'];
const deleted = (text) => `<w:del><w:r><w:delText>${text}</w:delText></w:r></w:del>`;
const textBox = (content) => `<w:txbxContent>${content}</w:txbxContent>`;
const drawing = (content, kind = 'picture', inches = 1) =>
  `<w:r><w:drawing><wp:inline><wp:extent cx="${914400 * inches}" cy="914400"/><a:graphic><a:graphicData uri="urn:x/${kind}">${content}</a:graphicData></a:graphic></wp:inline></w:drawing></w:r>`;
const picture = (id, inches) =>
  drawing(`<pic:pic><pic:blipFill><a:blip r:embed="${id}"/></pic:blipFill></pic:pic>`, 'picture', inches);
const math = (text) => `<m:r><m:t>${text}</m:t></m:r>`;
const box = (checked) => `<w14:checkbox><w14:checked w14:val="${checked}"/></w14:checkbox>`;

describe('a document that loses nothing gets no report', () => {
  it.each([
    ['25 μg', p('25 ', run('m', font('Symbol')), 'g')],
    [
      'μg ☒',
      p(
        '<w:r><w:sym w:font="Symbol" w:char="6D"/></w:r>',
        'g ',
        '<w:r><w:sym w:font="Wingdings 2" w:char="F052"/></w:r>',
      ),
    ],
    ['β é', p(run('b é', '<w:rFonts w:ascii="Symbol" w:hAnsi="Arial"/>'))],
    [
      '25 μg ≥',
      p('25 ', field('SYMBOL 109 \\f "Symbol" \\s 10'), 'g ', '<w:fldSimple w:instr="SYMBOL 0x2265 \\u"/>'),
    ],
    [
      '10^9 10^3 120',
      p(
        '10',
        run('9', val('vertAlign', 'superscript')),
        ' 10',
        run('3', val('position', '3pt')),
        ' 1',
        run('20', val('position', 1)),
      ),
    ],
    ['co-amoxiclav', p('co', '<w:r><w:noBreakHyphen/><w:t>amoxi</w:t><w:softHyphen/><w:t>clav</w:t></w:r>')],
    [
      'gout',
      p(
        `<w:bookmarkStart/><w:smartTag><w:ins><w:r><w:ruby><w:rt>${run('gowt')}</w:rt><w:rubyBase>${run('gout')}</w:rubyBase></w:ruby></w:r></w:ins></w:smartTag>`,
      ),
    ],
    ['kept', p(run('kept', `<w:rPrChange><w:rPr>${STRIKE}</w:rPr></w:rPrChange>`))],
    [
      'She has gout',
      p(
        mark('begin'),
        code('IF '),
        field('MERGEFIELD sex', 'F'),
        code('= F "She" "He"'),
        mark('separate'),
        'She',
        mark('end'),
        ' has gout',
      ),
    ],
    ['gout', p(mark('begin'), code('MERGEFIELD dx'), 'gout')],
    [
      '☒ a ☐ b',
      p(
        field('FORMCHECKBOX', undefined, `<w:checkBox>${val('default', 1)}</w:checkBox>`),
        'a',
        field('FORMCHECKBOX', '', `<w:checkBox>${val('default', 1)}${val('checked', 'false')}</w:checkBox>`),
        'b',
      ),
    ],
    [
      'Left',
      p(
        field(
          'FORMDROPDOWN',
          'Left',
          `<w:ddList>${val('listEntry', 'Left')}${val('listEntry', 'Right')}</w:ddList>`,
        ),
      ),
    ],
    ['HIV', p(mark('begin'), 'HIV', mark('end'), mark('begin'), ' PAGE ', mark('end'))],
    ['senna', p(field('FORMTEXT', 'senna', `<w:textInput>${val('default', 'none')}</w:textInput>`))],
    [
      '☒ gout',
      p(mark('begin'), code('MACROBUTTON Untick '), code('þ', font('Wingdings')), mark('end'), ' gout'),
    ],
    ['1 1/2 tablets', p('1', field('EQ \\f(1,2)'), ' tablets')],
    ['☒ a ☐ b', p(control(box(1), run('X')), 'a', control(box(0), ''), 'b')],
    ['☒\tgout', table(row(control(box(1), cell('☒')), cell('gout')))],
    [
      '1 1/2×10^9',
      p(
        '1',
        `<m:oMath><m:f><m:num>${math(1)}</m:num><m:den>${math(2)}</m:den></m:f>${math('×')}<m:sSup><m:e>${math(10)}</m:e><m:sup>${math(9)}</m:sup></m:sSup></m:oMath>`,
      ),
    ],
    [
      'No rash today\n\nLatex allergy',
      p(
        'No rash',
        `<w:r><mc:AlternateContent><mc:Choice Requires="wps"><w:drawing>${textBox(p('Latex allergy'))}</w:drawing></mc:Choice><mc:Fallback><w:pict>${textBox(p('Latex allergy'))}</w:pict></mc:Fallback></mc:AlternateContent></w:r>`,
        ' today',
      ),
    ],
    [
      'old',
      p(
        `<mc:AlternateContent><mc:Choice Requires="w99"><w99:new/></mc:Choice><mc:Fallback>${run('old')}</mc:Fallback></mc:AlternateContent>`,
      ),
    ],
    [
      'Dose\t\tNote\n\t5 mg\t\n\ta | b\tc',
      table(
        row(cell('Dose', val('gridSpan', 2)), cell('Note', val('vMerge', 'restart'))),
        row(`<w:trPr>${val('gridBefore', 1)}</w:trPr>`, cell('5 mg'), cell(p(), '<w:vMerge/>')),
        control('', row(cell(), cell(table(row(cell('a'), cell('b'))) + p()), cell('c'))),
      ),
    ],
    [
      'Day\tNight\n1\t2',
      table(
        '<w:tblGrid><w:gridCol w:w="3000"/><w:gridCol w:w="40"/><w:gridCol w:w="3000"/></w:tblGrid>',
        row(cell('Day', val('gridSpan', 2)), cell('Night')),
        row(cell('1'), cell('2', val('gridSpan', 2))),
      ),
    ],
  ])('%j', (text, body) => expectRead(docx(body), text));

  it('whatever its prefixes, encoding and the names of its parts', () =>
    expectRead(
      zipOf({
        '[Content_Types].xml':
          '<Types><Override ContentType="application/vnd.ms-word.document.macroEnabled.main+xml"/></Types>',
        '_rels/.rels': relations({ officeDocument: '/Text/my%20note.xml' }),
        'text/my note.xml': Buffer.from(
          `\uFEFF<x:document><x:body>${p('5 ', run('m', val('rStyle', 'g')), 'g')}</x:body></x:document>`.replaceAll(
            'w:',
            'x:',
          ),
          'utf16le',
        ),
        'text/_rels/my note.xml.rels': relations({ styles: '../looks.xml', theme: 't.xml' }),
        'looks.xml': `<styles>${style('character', 'g', '<w:rFonts w:ascii="Arial" w:asciiTheme="majorHAnsi"/>')}</styles>`,
        'text/t.xml':
          '<theme><themeElements><fontScheme><majorFont><latin typeface="Symbol"/></majorFont></fontScheme></themeElements></theme>',
      }),
      '5 μg',
    ));

  it('with numbered lists and check boxes for bullets', () => {
    const level = (at, format, text, more = '') =>
      `<w:lvl w:ilvl="${at}">${val('start', 1)}${val('numFmt', format)}${val('lvlText', text)}${more}</w:lvl>`;
    const list = (id, definition, more = '') =>
      `<w:num w:numId="${id}">${val('abstractNumId', definition)}${more}</w:num>`;
    const place = (id, at = 0) => `<w:numPr>${val('ilvl', at)}${val('numId', id)}</w:numPr>`;
    const parts = {
      'numbering.xml': `<w:abstractNum w:abstractNumId="0">${level(0, 'decimal', '%1')}${level(1, 'lowerRoman', '%1(%2)')}</w:abstractNum>
        <w:abstractNum w:abstractNumId="1">${level(0, 'bullet', '\uF0A8', `<w:rPr>${font('Wingdings')}</w:rPr>`)}</w:abstractNum>
        ${list(1, 0)}${list(2, 1)}${list(3, 0, `<w:lvlOverride w:ilvl="0">${val('startOverride', 7)}</w:lvlOverride>`)}`,
      'styles.xml': style('paragraph', 'step', '', `<w:pPr>${place(1)}</w:pPr>`),
    };
    const items = [
      [place(1), '5 mg'],
      [place(1, 1), 'a'],
      [place(1, 1), 'b'],
      [val('pStyle', 'step'), 'c'],
      [place(1, 1), 'd'],
      [place(3), 'e'],
      [place(3)],
      [place(2), 'gout'],
      [val('pStyle', 'step') + place(0), 'f'],
    ];
    return expectRead(
      docx(items.map((item) => styled(...item)).join(''), parts),
      '1. 5 mg\n1(i) a\n1(ii) b\n2 c\n2(i) d\n7 e\n8\n☐ gout\n\nf',
    );
  });

  it('with footnotes, a header and a diagram', () => {
    const body =
      p(
        'Senna 15',
        '<w:r><w:footnoteReference w:id="4"/></w:r>',
        ' mg, 2',
        '<w:r><w:endnoteReference w:id="4" w:customMarkFollows="1"/><w:t>9</w:t></w:r>',
        ' puffs',
      ) +
      p(drawing('<dgm:relIds r:dm="data"/>', 'diagram')) +
      '<w:sectPr><w:headerReference w:type="default" r:id="top"/><w:footerReference r:id="foot"/></w:sectPr>';
    const parts = {
      'footnotes.xml': `<w:footnote w:id="4">${p('<w:r><w:footnoteRef/></w:r>', ' 2 at most')}</w:footnote>`,
      'endnotes.xml': `<w:endnote w:id="4">${p('9', ' By spacer')}</w:endnote>`,
      'top.xml': p('Allergy: iodine'),
      'foot.xml': p('Page ', field('PAGE', '1')),
      'data.xml': '<dgm:pt><dgm:t><a:p><a:r><a:t>Biopsy</a:t></a:r></a:p></dgm:t></dgm:pt>',
    };
    return expectRead(
      docx(body, parts),
      'Senna 15 mg [1], 2 puffs [2]\n\nBiopsy\n\nFootnotes:\n[1] 2 at most\n[2] By spacer\n\nPage header:\nAllergy: iodine',
    );
  });

  it('with a content control that is bound to data', () => {
    const binding =
      '<w:dataBinding w:xpath="/n:r[1]/n:drug[2]" w:storeItemID="{a}"/><w:text/><w:showingPlcHdr/>';
    const others = {
      'word/_rels/customXml.xml.rels': relations({ customXmlProps: 'p.xml' }),
      'word/p.xml': '<item ds:itemID="{A}"/>',
    };
    return expectRead(
      docx(
        p(control(binding, run('Type ') + run('here'))),
        { 'customXml.xml': '<r><drug>a</drug><drug>senna</drug></r>' },
        others,
      ),
      'senna',
    );
  });

  it('with ActiveX controls', () => {
    const ocx = (kind, rest) =>
      `<ax:ocx ax:classid="{8BD21D${kind}0-EC42-11CE-9E0D-00AA006002F3}" r:id="bin">${rest}</ax:ocx>`;
    const parts = {
      'a.xml': ocx(4, ''),
      'b.xml': ocx(5, '<ax:ocxPr ax:name="Caption" ax:value="Left"/>'),
      'c.xml': ocx(1, ''),
    };
    const others = {
      'word/_rels/a.xml.rels': relations({ bin: 'a.bin' }),
      'word/a.bin': compoundFileOf(controlData('1', 'Smokes twenty a day')),
      'word/_rels/c.xml.rels': relations({ bin: 'c.bin' }),
      'word/c.bin': Buffer.concat([Buffer.alloc(16), controlData('senna', '')]),
    };
    const body = ['a', 'b', 'c'].map(
      (id) =>
        `<w:r><w:object><v:shape><v:imagedata r:id="x"/></v:shape><w:control r:id="${id}"/></w:object></w:r>`,
    );
    return expectRead(docx(p(...body), parts, others), '☒ Smokes twenty a day ☐ Left senna');
  });

  it('with inserted documents of every kind', () => {
    const parts = {
      'a.htm': '<p>One</p>',
      'b.rtf': '{\\rtf1 Two}',
      'c.txt': 'Three',
      'd.docx': docx(p('Four')),
      'e.mht':
        'MIME-Version: 1.0\r\nContent-Type: multipart/related;\r\n boundary="=_b"\r\n\r\n--=_b\r\nContent-Type: text/html; charset="utf-8"\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\n<p>5 =C2=B5=\r\ng</p>\r\n--=_b--',
    };
    return expectRead(
      docx([...'abcde'].map((id) => `<w:altChunk r:id="${id}"/>`).join(''), parts),
      'One\n\nTwo\n\nThree\n\nFour\n\n5 µg',
    );
  });
});

describe('what is left out is reported', () => {
  it.each([
    [
      '1 struck-out passage',
      'a\t\tb',
      p('a\t', `<w:r><w:rPr><w:dstrike/></w:rPr><w:t>x</w:t><w:tab/></w:r>`, 'b'),
    ],
    [
      '2 deleted passages',
      '25 mg',
      p(
        '2',
        deleted('0'),
        '<w:moveTo>' + run('5 mg') + '</w:moveTo>',
        `<w:moveFrom>${run('5 mg')}</w:moveFrom>`,
      ),
    ],
    [
      '1 deleted passage',
      'No new rash',
      styled('<w:rPr><w:del/></w:rPr>', 'No new', deleted(' cough')) + p('rash'),
    ],
    ['1 deleted passage', 'a', table(row(cell('a')), row('<w:trPr><w:del/></w:trPr>', cell('gout')))],
    [
      '1 hidden passage',
      'a',
      table(row(cell('a', val('vMerge', 'restart'))), row(cell('gout', '<w:vMerge/>'))),
    ],
    [
      '1 hidden passage',
      'a',
      p(
        'a',
        `<w:r><w:pict><v:shape style="visibility:hidden">${textBox(p('gout'))}</v:shape></w:pict></w:r>`,
      ),
    ],
    ['1 struck-out passage', 'a', p('a ', control(box(1), run('☒', STRIKE)), run('gout', STRIKE))],
    [
      '1 unanswered form prompt',
      'Drug:',
      p('Drug: ', control('<w:showingPlcHdr/>', run('Such as ') + run('aspirin'))),
    ],
    [
      '1 unanswered form prompt',
      'a',
      p(
        'a',
        control(
          '<w:dropDownList><w:listItem w:displayText="Pick" w:value=""/></w:dropDownList>',
          run('Pick'),
        ),
      ),
    ],
    ['1 unfilled field', 'a', p('a', field('MERGEFIELD dx'))],
    [
      '1 comment, 1 chart, 1 drawing, 1 picture',
      'a',
      p(
        'a',
        '<w:r><w:commentReference/></w:r>',
        picture('x', 1),
        drawing('<c:chart/>', 'chart'),
        drawing('<x:model/>', 'model3d'),
      ),
    ],
    [
      '1 embedded object',
      '50 \uFFFDg',
      p(
        '50 ',
        '<w:r><w:object><v:shape><v:imagedata r:id="x"/></v:shape><o:OLEObject/></w:object></w:r>',
        'g',
      ),
    ],
    ['1 form control', 'a', p('a', '<w:r><w:object><w:control r:id="x"/></w:object></w:r>')],
  ])('%s: %j', (report, text, body) => expectRead(docx(body), text, `Left out: ${report}.`));

  it('if it is white on white', () => {
    const white = (text, more = '') => run(text, val('color', 'FFFFFF') + more);
    const shade = (fill) => `<w:shd w:val="clear" w:fill="${fill}"/>`;
    const styles = style(
      'table',
      'dark',
      '',
      `<w:tblStylePr w:type="firstRow"><w:tcPr>${shade('000080')}</w:tcPr></w:tblStylePr>`,
    );
    const body =
      p('1', white('0'), '5 ', white('no gout', shade('FFFFFF')), white(' a', val('highlight', 'black'))) +
      styled(shade('333333'), white('b')) +
      table(row(cell(p(white('no'))), cell(p(white('c')), shade('000000')))) +
      table(
        `<w:tblPr>${val('tblStyle', 'dark')}</w:tblPr>`,
        row(cell(p(white('d')))),
        row(cell(p(white('no')))),
      );
    return expectRead(
      docx(body, { 'styles.xml': styles }),
      '1 5 a\n\nb\n\n\tc\n\nd',
      'Left out: 4 hidden passages.',
    );
  });

  it('through the hierarchy of styles', () => {
    const styles =
      style('character', 'cut', STRIKE) +
      style('character', 'heir', '', val('basedOn', 'cut')) +
      style('paragraph', 'old', STRIKE, val('basedOn', 'old')) +
      style('table', 'grid', '', `<w:tblStylePr w:type="firstRow"><w:rPr>${VANISH}</w:rPr></w:tblStylePr>`);
    const body =
      p('a ', run('no', val('rStyle', 'heir')), run('b', val('rStyle', 'cut') + val('strike', 0))) +
      styled(val('pStyle', 'old'), 'no ', run('twice', val('rStyle', 'cut'))) +
      table(`<w:tblPr>${val('tblStyle', 'grid')}</w:tblPr>`, row(cell('no')), row(cell('c')));
    return expectRead(
      docx(body, { 'styles.xml': styles }),
      'a b\n\ntwice\n\nc',
      'Left out: 2 struck-out passages, 1 hidden passage.',
    );
  });

  it('by the defaults of the document, and in a header that is switched off', () => {
    const body = `${p('no', run('a', val('vanish', 'off')))}<w:sectPr><w:headerReference w:type="first" r:id="top"/></w:sectPr>`;
    const styles = `<w:docDefaults><w:rPrDefault><w:rPr>${VANISH}</w:rPr></w:rPrDefault></w:docDefaults>`;
    return expectRead(
      docx(body, { 'styles.xml': styles, 'top.xml': p(run('Bed 9', val('vanish', 0))) }),
      'a',
      'Left out: 2 hidden passages.',
    );
  });

  it.each([
    [/does not understand a part .* read as ordinary text/, 'a b', p('a ', `<x:new>${run('b')}</x:new>`)],
    [/does not understand some of the text .* left out/, 'a', p('a', '<x:new>gout</x:new>')],
    [
      /damaged field/,
      '☐',
      p(mark('begin', '<w:ffData><w:checkBox/></w:ffData>'), code('FORMCHECKBOX'), 'gout'),
    ],
    [/drawn one way and stored the other/, '☒', p(control(box(1), run('☐')))],
    [/symbol font that Chartmark does not know/, 'm', p(run('m', font('Greek Pi')))],
    [/1 inserted document[^]*outside the file/, 'a', `${p('a')}<w:subDoc r:id="x"/>`],
  ])('%s', async (report, text, body) => {
    const fonts = `<w:font w:name="Greek Pi">${val('charset', '02')}</w:font>`;
    expect(await read(docx(body, { 'fontTable.xml': fonts }))).toEqual([text, expect.stringMatching(report)]);
  });
});

describe('a picture', () => {
  const png = (words) => Buffer.concat([Buffer.from('89504e47', 'hex'), Buffer.from(words)]);
  const parts = { 'a.png': png('Fax one'), 'b.png': png('Fax two'), 'c.emf': 'drawn' };
  async function withScans(body) {
    using zip = await openZip({ ...inMemory(docx(body, parts)), nesting: 0, unpackLimit: { bytes: 1e6 } });
    const remarks = [];
    const embedded = async (bytes) => ({ text: String(bytes.subarray(4)), pages: [{ number: 1, start: 0 }] });
    return { ...(await docxText(zip.entries, (line) => remarks.push(line), embedded)), remarks };
  }

  it('is read as a scan if it is wide', async () =>
    expect(await withScans(p('See', picture('a', 6), picture('b', 1)))).toEqual({
      text: 'See\n\nFax one',
      pages: [{ number: 1, start: 5 }],
      remarks: ['Left out: 1 picture.'],
    }));

  it('is read as a scan if there is no text', async () =>
    expect((await withScans(p(picture('a', 1), picture('b', 1)))).pages).toEqual([
      { number: 1, start: 0 },
      { number: 2, start: 9 },
    ]));

  it('that cannot be read makes no empty note', () =>
    expect(withScans(p(picture('c', 6)))).rejects.toThrow('only pictures'));
});

it('leaves out words of one point, and counts them', () =>
  expectRead(
    docx(p(run('Has ') + run('gout ', '<w:sz w:val="2"/>') + run('pain', '<w:sz w:val="8"/>'))),
    'Has pain',
    'Left out: 1 hidden passage.',
  ));
