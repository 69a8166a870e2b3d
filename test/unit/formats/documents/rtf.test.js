import { describe, expect, it } from 'vitest';
import { MAX_SCANNED_PAGES } from '../../../../electron/engine/formats/limits.ts';
import { rtfText } from '../../../../electron/engine/formats/rtf/read.ts';
import { compoundFileOf, controlData } from './docx-maker.js';

const r = String.raw;
const HEADER = r`\rtf1\ansi\deff0{\fonttbl{\f0 Arial;}{\f1\fcharset2{\*\panose 0505}Symbol{\*\falt Arial};}{\f2\fcharset2 Wingdings;}{\f3\fcharset128 Mincho;}{\f4\fcharset2 Greek Pi;}}
{\stylesheet{Normal;}{\s1\strike Old;}{\s2\sbasedon1 Older;}{\*\cs3\v Secret;}{\*\cs4\f1 Greek;}}{\*\generator Ward 2;}`;
const document = (body) => `{${HEADER}${body}}`;

async function read(rtf, embedded) {
  const remarks = [];
  const { text } = await rtfText(Buffer.from(rtf, 'latin1'), (line) => remarks.push(line), embedded);
  return [text, remarks.join('\n')];
}

const field = (code, result = '') => r`{\field{\*\fldinst ${code}}{\fldrslt ${result}}}`;
const form = (name, data) => field(r`${name}{\*\formfield{${data}}}`);
const shape = (content, copy = '') => r`{\shp{\*\shpinst${content}}{\shprslt${copy}}}`;
const edges = (...rights) => r`\trowd` + rights.map((right) => r`\cellx` + right).join('') + ' ';
const picture = (twips, words) =>
  r`{\pict\pngblip\picwgoal${twips}\pichgoal900 89504e47${'\r\n'}${Buffer.from(words).toString('hex')}}`;

describe('RTF that loses nothing gets no report', () => {
  it.each([
    ['μg ≥ μ ☒', r`{\cs4 m}g {\f1\'b3 \u-3987?} {\f2\'fe}`],
    ['あ é ≤ x', r`{\f3\'82\'a0} \'e9 {\uc2\u8804\'3c=} {\upr{?}{\*\ud{x}}}`],
    ['25 μg', `25 ${field(r`SYMBOL 109 \\f "Symbol"`, r`\f1 m`)}g`],
    ['10^9 10^-3 B12 1 1/2', r`10\super 9\nosupersub  10{\up8 -3} B{\sub 12} 1{\super 1}/{\dn6 2}`],
    [
      '☒ a ☐ b',
      `${form('FORMCHECKBOX', r`\fftype1\ffres25\ffdefres1`)}a${form('FORMCHECKBOX', r`\ffres0\ffdefres1`)}b`,
    ],
    ['Right', form('FORMDROPDOWN', r`\fftype2\ffres25\ffdefres1{\*\ffl Left}{\*\ffl Right}`)],
    ['She', field(`IF ${field('MERGEFIELD sex', 'F')} = F "She" "He"`, 'She')],
    [
      '☒ Smoker',
      r`{\object\objocx{\*\objclass Forms.CheckBox.1}{\*\objdata 0105${compoundFileOf(controlData('1', 'Smoker')).toString('hex')}}{\result{\pict 00}}}`,
    ],
    [
      '10^9 cells [1]\n\nFootnotes:\n[1] 9 days on',
      r`10{\super 9} cells{\super\chftn{\*\footnote\chftn 9 days on}}`,
    ],
    ['5 mg [1]\n\nFootnotes:\n[1] Halved', r`5{\super 7{\footnote{7}\tab Halved}} mg`],
    ['a\n\nPage header:\nAllergy: iodine', r`{\headerr Allergy: iodine\par}{\headerf\par}a`],
    [
      'No rash today\nLatex allergy',
      `No rash${shape(r`{\shptxt Latex allergy\par}`, r`{\*\do{\dptxbxtext Latex allergy}}`)} today`,
    ],
    [
      'Old box\nGrouped',
      r`{\*\do\dptxbx{\dptxbxtext Old box}}{\shpgrp{\*\shpinst${shape(r`{\shptxt Grouped}`)}}}`,
    ],
    ['1. 5 mg\n☐ gout', r`{\pntext 1\tab}{\*\pn{\pntxta .}}5 mg\par{\listtext\f2\'a8\tab}gout`],
    [
      'c) one\nd) two',
      r`{\*\listtable{\list{\listlevel\levelnfc4\levelstartat3{\leveltext\leveltemplateid1\'02\'00);}}\listid5}}{\*\listoverridetable{\listoverride\listid5\ls1}}\ls1 one\par two`,
    ],
    [
      'Dose\t\tNote\n\t5 mg\t\nEnd',
      r`${edges(4000, 6000)}\intbl Dose\cell Note\cell\row${edges(2000, 4050, 6000)}\cell 5 mg\cell\cell\row\pard End`,
    ],
    [
      'No rash; Cough\t\tb',
      r`\trowd\clmgf\cellx1000\clmrg\cellx2000\cellx3000 No rash\par Cough\cell\cell b\cell\row`,
    ],
    [
      'a\tb | c\td',
      r`\intbl a\cell\itap2 b\nestcell c\nestcell{\*\nesttableprops${edges(9, 99)}\nestrow}{\nonesttables\par}\itap1\cell d\cell${edges(1000, 2000, 3000)}\row`,
    ],
    ['a\tb\nAfter', r`a\cell b\cell\row After\par`],
    [
      '2×10^9',
      r`{\mmath{\*\moMath{\i{\mr 2\'d7}}{\msSup{\msSupPr{\mctrlPr}}{\me{\mr 10}}{\msup{\mr 9}}}}{\mmathPict{\pict 00}}}`,
    ],
    ['a b', r`{\*\bkmkstart place}{\xe\v gout}{\*\vendordata 0a1bff}a {\novel b}`],
    ['mμm', r`m{\rtf1{\fonttbl\f0\ftech Symbol;}m}m`],
  ])('%j', async (text, body) => expect(await read(document(body))).toEqual([text, '']));

  it('when one document follows another, and padding follows them', async () =>
    expect(await read('{\\rtf1 5}\r\n{\\rtf1 2 mg}\r\n\0\0')).toEqual(['5\n2 mg', '']));
});

describe('what is left out of RTF is reported', () => {
  it.each([
    ['2 struck-out passages', 'a b', r`a \striked1 no \striked0 b\par\s2 no`],
    ['1 struck-out passage', 'kept', r`\s1\strike no {\strike0 kept}`],
    ['1 hidden passage, 1 deleted passage', 'No new rash', r`No{\cs3  old} new{\deleted cough\par}rash`],
    ['1 hidden passage', 'a', r`{\headerf Bed 9}a`],
    ['1 hidden passage', 'a', r`\trowd\clvmgf\cellx99 a\cell\row\trowd\clvmrg\cellx99 gout\cell\row`],
    ['1 hidden passage', 'a', `a${shape(r`{\sp{\sn fHidden}{\sv 1}}{\shptxt gout}`)}`],
    ['1 unanswered form prompt', 'Drug:', `Drug: ${field('MACROBUTTON None Such as aspirin')}`],
    [
      '2 hidden passages',
      'a b\nc\n\td',
      r`{\colortbl;\red255\green255\blue255;\red0\green0\blue90;}a \cf1 no {\highlight2 b}\par\cbpat2 c\par\pard\intbl no\cell d\cell\trowd\clcbpat1\cellx900\clcbpat2\cellx1800\row`,
    ],
    ['1 comment', 'a', r`a{\*\atnauthor Clerk}\chatn{\*\annotation Gout?}`],
    [
      '1 embedded object, 1 picture',
      'a',
      r`a{\*\shppict${picture(900, 'x')}}{\nonshppict{\pict 00}}{\object\objemb{\*\objdata 00}{\result{\pict 00}}}`,
    ],
  ])('%s: %j', async (report, text, body) =>
    expect(await read(document(body))).toEqual([text, `Left out: ${report}.`]),
  );

  it.each([
    [/does not understand a part/, 'a', document(r`a{\*\addendum Has gout}`)],
    [/does not store whether/, '☐ gout', document(`${field('FORMCHECKBOX')}gout`)],
    [/symbol font that Chartmark does not know/, 'm', document(r`\f4 m`)],
    [/goes on after the brace/, 'Well. 5 μg', document(r`Well. }5 {\f1 m}g`)],
    [/goes on after the brace/, 'Well.\nSigned\ntoday', '{\\rtf1 Well.}\r\nSigned\r\ntoday'],
    [/may be cut short/, 'Well', '{\\rtf1 Well\\par'],
  ])('%s: %j', async (report, text, rtf) =>
    expect(await read(rtf)).toEqual([text, expect.stringMatching(report)]),
  );

  it('and a file that stops inside a dose is refused', () =>
    expect(read('{\\rtf1 Senna 1')).rejects.toThrow('cut short'));
});

it('a wide picture in RTF is read as a scan, once', async () => {
  const embedded = async (bytes, type) => ({ text: `${bytes.subarray(4)} as ${type}` });
  const wide = picture(9000, 'Fax');
  const body = `See${shape(r`{\sp{\sn pib}{\sv${wide}}}`, wide)}`;
  expect(await read(document(body), embedded)).toEqual(['See\n\nFax as image/png', '']);
});

it('RTF with too many scans is refused before any is read', () =>
  expect(
    read(document(picture(9000, 'Fax').repeat(MAX_SCANNED_PAGES + 1)), () => expect.unreachable()),
  ).rejects.toThrow('scanned pages'));

it('RTF that came as text keeps its own letters', async () =>
  expect((await rtfText('{\\rtf1 Łódź \\u181µg}', () => {})).text).toBe('Łódź µg'));

describe('a list of Word 95 is numbered, though its labels are not written out', () => {
  const pn = (words, after = '.') => r`\pard{\*\pn${words}{\pntxta ${after}}}`;
  const body = pn(r`\pnlvlbody\pndec`);
  const [outer, inner] = [pn(r`\pnlvl1\pndec`), pn(r`\pnlvl2\pnlcltr\pnprev1`, ')')];
  it.each([
    ['1. 5 mg\n2. Rest\nThen\n1. Walk', r`${body}5 mg\par Rest\par\pard Then\par${body}Walk`],
    [
      '(ii) a\nmore\n(iii) b',
      [r`\pnlvlbody`, r`\pnlvlcont`, r`\pnlvlbody`]
        .map((own, at) => pn(r`${own}\pnlcrm\pnstart2{\pntxtb (}`, ')') + ['a', 'more', 'b'][at])
        .join(r`\par`),
    ],
    ['• a', r`{\*\pn\pnlvlblt\pnf1{\pntxtb\'b7}}a`],
    ['1. a\n1.a) b\nc\n2. d', r`${outer}a\par${inner}b\par\pard c\par${outer}d`],
    ['7. a', r`{\pntext 7.\tab}{\*\pn\pnlvlbody\pndec}a`],
  ])('%j', async (text, rtf) => expect(await read(document(rtf))).toEqual([text, '']));
});

it.each([
  [r`{\mmath{\*\moMath{\mr\strike 5}{\mr 2}}} mg`, '2 mg', '1 struck-out passage'],
  [
    r`{\mmath{\*\moMath{\strike{\mf{\mnum{\mr 1}}{\mden{\mr 4}}}}{\mr 2}}} mg`,
    '2 mg',
    '1 struck-out passage',
  ],
  [r`Has {\fs2 gout }{\fs0 pain}`, 'Has pain', '1 hidden passage'],
])('leaves out and counts what is unseen in %s', async (rtf, text, lost) =>
  expect(await read(document(rtf))).toEqual([text, `Left out: ${lost}.`]),
);
