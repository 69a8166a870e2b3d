import { describe, expect, it } from 'vitest';
import { htmlNote, htmlText } from '../../../../electron/engine/formats/html/read.ts';
import { refuse } from '../../../../electron/engine/formats/wording.ts';

function read(html) {
  const lines = [];
  return [htmlText(html, (line) => lines.push(line), true), lines.join(' ')];
}
const itReads = (...cases) =>
  it.each(cases)('%s', (html, text, report = '') => expect(read(html)).toEqual([text, report]));
const styled = (css, body = 'Has <span class="a b" id="c">gout</span> pain') =>
  `<style>${css}</style><p>${body}</p>`;
const [STRUCK, HIDDEN] = ['Left out: 1 struck-out passage.', 'Left out: 1 hidden passage.'];

describe('struck words', () =>
  itReads(
    ['Has <strike>gout</strike> pain', 'Has pain', STRUCK],
    ['Has <del>gout</del><ins>pain</ins>', 'Has pain', 'Left out: 1 deleted passage.'],
    ['Take 2<s>5</s>0', 'Take 2 0', STRUCK],
    [styled('.a{text-decoration:underline line-through red}'), 'Has pain', STRUCK],
    ['<s>A <b style="text-decoration:none">rash</b></s> Well', 'Well', STRUCK],
    ['<s style="text-decoration:none">Gout</s>', 'Gout'],
    ['<p>Well <s>rash</p><p>gout</s> today', 'Well\n\ntoday', STRUCK],
    ['<table><tr><td><s>rash<td>gout</table>', '\tgout', STRUCK],
    ['<s/>Gout<br/>Rash', 'Gout\nRash'],
  ));

describe('hidden words', () => {
  it.each([
    'DISPLAY : None !important',
    'visibility:hidden',
    'mso-hide:all',
    'opacity:0.0',
    'font-size:0',
    'font:0/0 a',
    'color:transparent',
    'color:#FFF',
    'height:0;overflow:hidden',
    'position:absolute;left:-9999px',
    'position:absolute;clip:rect(0,0,0,0)',
  ])('%s', (style) => {
    expect(read(`Has <span style="${style}">gout</span> pain`)).toEqual(['Has pain', HIDDEN]);
    expect(read(styled(`<!-- p > SPAN.b { ${style} } -->`))).toEqual(['Has pain', HIDDEN]);
  });

  itReads(
    [styled('#c{display:inline} .a.b{display:none}'), 'Has gout pain'],
    [styled('#c{display:inline} .a{display:none!important}'), 'Has pain', HIDDEN],
    [styled('.a{display:none} .b{display:inline}'), 'Has gout pain'],
    [styled('.a:hover,.a::selection,div .a{display:none}'), 'Has gout pain'],
    [
      styled('@media print{.a{display:none}} @media screen and (max-width:40em){.a{display:none}}'),
      'Has gout pain',
    ],
    [styled('@media not print{@media (min-width:600px){.a{display:none}}}'), 'Has pain', HIDDEN],
    ['<body style="display:none">Gout', 'Gout'],
    ['<style media="print">p{display:none}</style><p>Gout', 'Gout'],
    ['<p style="visibility:hidden">Rash <b style="visibility:visible">Gout</b>', 'Gout', HIDDEN],
    ['<p style="font-size:0"> <b style="font-size:12px">Gout</b>', 'Gout'],
    [styled('p{background:navy} .a{color:white}'), 'Has gout pain'],
    [
      '<p hidden>Rash<img src="a.png"></p><details><summary>More</summary>Gout</details>',
      'More\nGout',
      HIDDEN,
    ],
  );

  it.each([
    ['<link rel="stylesheet" href="a.css">', 'never fetches'],
    ['<style>@import "a.css";</style>', 'never fetches'],
    ['<style>p:unheard-of{display:none}</style>', 'does not understand a rule'],
    ['<style>body{ & p{display:none} }</style>', 'does not understand a rule'],
    ['<script>document.write("Rash")</script>', 'runs no scripts'],
  ])('reports %s', (head, line) =>
    expect(read(`${head}<p>Gout`)).toEqual(['Gout', expect.stringContaining(line)]),
  );
});

describe('numbers and symbols', () =>
  itReads(
    ['10<sup>-3</sup> m<sup>2</sup> B<sub>12</sub> 5.2<sup><a href="x">3</a></sup>', '10^-3 m2 B12 5.2^3'],
    [styled('.r{vertical-align:super}', '10<span class="r">9</span>'), '10^9'],
    ['10<span style="position:relative;top:-4.0pt">9</span>', '10^9'],
    [
      '<math><msup><mn>10</mn><mn>6</mn></msup></math> 1<math><mfrac><mn>1</mn><mn>2</mn></mfrac></math>',
      '10^6 1 1/2',
    ],
    ['25 <font face="Symbol, serif">m<font face="Arial">g</font></font>', '25 μg'],
    [
      styled(
        '.g{font:italic 11pt "Symbol"}',
        '<i class="g">&sup3;</i> 4 <i style="font-family:Wingdings">þ</i>',
      ),
      '≥ 4 ☒',
    ],
    ['<p style="font-family:Arial,Symbol">5&nbsp;mg', '5 mg'],
    [styled('.a::after{content:" \\00b5g"}', '<b class="a">25</b>'), '25 µg'],
  ));

describe('what word processors write', () => {
  const FOOTNOTED = 'Take 4 mg [1] daily\n\nFootnotes:\n[1] 2 on Mondays';
  const field = (bits, rest) =>
    `<!--[if gte mso 9]><xml><w:data>FFFFFFFF${bits}0000140001004100 0000${rest}</w:data></xml><![endif]-->`;
  itReads(
    [
      '<p>Take 4<a href="#_ftn1" name="_ftnref1"><![if !supportFootnotes]>[1]<![endif]></a> mg daily</p><div><hr><div id=ftn1><p><a href="#_ftnref1" name="_ftn1">[1]</a> 2 on Mondays</p></div></div>',
      FOOTNOTED,
    ],
    [
      '<p>Take 4<a href="#sdendnote1sym"><sup>i</sup></a> mg daily</p><div id="sdendnote1"><p><a name="sdendnote1sym" href="#sdendnote1anc">i</a>2 on Mondays</p></div>',
      FOOTNOTED,
    ],
    [
      '<p>Take 4<sup><a href="#fn1">1</a></sup> mg daily</p><ol><li id="fn1">2 on Mondays<a href="#fnref1">↩</a></ol>',
      FOOTNOTED,
    ],
    ['<p>Well <s>gout<a href="#fn1">1</a></s></p><p id="fn1">Severe', 'Well', STRUCK],
    [
      `<p><![if !supportLists]><span style="font-family:Symbol"><span style="mso-list:Ignore">·<span style='font:7.0pt "Arial"'>&nbsp; </span></span></span><![endif]>5 mg<span style="mso-tab-count:1">&nbsp; </span>daily<o:p></o:p>`,
      '• 5 mg\tdaily',
    ],
    ['<!--[if gte mso 9]><xml><o:Author>Ann</o:Author></xml><![endif]--><p>Gout', 'Gout'],
    [
      '<p><!--[if gte vml 1]><v:shape><v:textbox><p>Allergic</p></v:textbox></v:shape><![endif]-->Gout',
      'Allergic\n\nGout',
    ],
    [`<p>${field('6500', '0000')}rash ${field('0500', '0000')}gout`, '☐ rash ☒ gout'],
    [`Pain: ${field('0680', `0000${'00000000'.repeat(5)}FFFF02000000 01004100 01004200`)}`, 'Pain: B'],
    [
      '<p>Gout<a class=msocomanchor href="#_msocom_1">[A1]</a></p><div class=msocomtxt>Or sepsis?</div>',
      'Gout',
      'Left out: 1 comment.',
    ],
    [
      '<meta name="generator" content="LibreOffice 7"><p>Gout<!-- Or sepsis? -->',
      'Gout',
      'Left out: 1 comment.',
    ],
    ['<div title="header"><p>Ward 9</p></div><p>Gout', 'Gout\n\nPage header:\nWard 9'],
  );
});

describe('lists and tables', () =>
  itReads(
    [
      '<ol start="3"><li>5 mg<li hidden><li><p>Rest</p><li value="9">Walk<ul><li>Far</ul></ol>',
      '3. 5 mg\n\n4. Rest\n\n9. Walk\n• Far',
    ],
    [
      '<ol type="I" reversed><li>A<li style="list-style:lower-alpha">B</ol><ul style="list-style:none"><li>C</ul>',
      'II. A\na. B\nC',
    ],
    [
      '<table><caption>Doses</caption><tfoot><tr><td>End</tfoot><tr><td><th>AM<th>PM<tr><td rowspan="9">Drug<td>&nbsp;<td>2<tr><td colspan="2">3</table>',
      'Doses\n\tAM\tPM\nDrug\t\t2\n\t3\t\nEnd',
    ],
    [
      '<table><tr><td>A<td style="display:none">B<td style="visibility:hidden">C<td>D</table>',
      'A\t\tD',
      HIDDEN,
    ],
    ['<table><tr><td>Ward 9<td><h2>Allergies</h2><p>Latex</table>', 'Ward 9\n\nAllergies\n\nLatex'],
    ['<tr><td>1</td><td>2</td></tr>', '1\t2'],
    ['<p style="display:table"><i style="display:table-cell"></i><i style="display:table-cell">2</i>', '\t2'],
    ['<p style="display:flex"><b>1</b><b>2</b>', '1 2'],
  ));

describe('forms', () =>
  itReads(
    ['<input type=RADIO value=y>Yes<input type=radio checked value=n>No', '☐ Yes ☒ No'],
    [
      'BP<input value=118>/<input type=number value=76>mmHg<input placeholder=none><input type=submit value=Save>',
      'BP 118/76 mmHg',
    ],
    [
      'Well<input type=hidden value=gout><input type=hidden name=__VIEWSTATE value=x><input type=password value=gout>',
      'Well',
      'Left out: 1 hidden field, 1 password field.',
    ],
    [
      '<select><option>mild<optgroup><option selected>severe</select>, <select><option>left<option>right</select>',
      'severe, left',
    ],
    ['<select multiple><option selected>gout<option>rash<option selected>pain</select>', 'gout, pain'],
    ['<style>input{display:block;vertical-align:4px}</style>Age<input value=50>Sex', 'Age\n50\nSex'],
    ['Plan:<textarea>\nRest\n<b></textarea>', 'Plan: Rest\n<b>'],
    ['<i role=checkbox aria-checked=true></i>gout <i role=radio><input type=radio></i>rash', '☒ gout ☐ rash'],
    [
      '<label><input type=checkbox checked style="opacity:0">gout</label><p hidden><input type=checkbox>',
      '☒ gout',
      HIDDEN,
    ],
    ['<img src="i/checkbox_off.gif">gout <img alt="Checked">rash', '☐ gout ☒ rash'],
  ));

describe('what is not text', () => {
  itReads([
    '1<img src="a.png">2<img width=1><svg><text>a</text></svg><iframe src="a.html">No frames</iframe><object data="a.pdf">b</object>',
    '1 2',
    'Left out: 2 pictures, 1 frame, 1 embedded object.',
  ]);

  const picture = `<img src="data:image/png;base64,${btoa('Gout')}">`;
  const readPicture = async (bytes, type) => ({ text: `${bytes} in ${type}` });
  it.each([
    [picture, readPicture, 'Gout in image/png', []],
    [`Rash${picture}`, readPicture, 'Rash', ['Left out: 1 picture.']],
    [picture, () => refuse('It is damaged.'), '', ['Left out: 1 picture.', 'It is damaged.']],
  ])('is read only in a page with no words: %s', async (html, embedded, text, report) => {
    const lines = [];
    expect([await htmlNote(html, (line) => lines.push(line), embedded), lines]).toEqual([{ text }, report]);
  });
});

it('reads a page that is thousands of tags deep', () => {
  expect(read(`${'<span>'.repeat(4000)}Gout`)).toEqual(['Gout', '']);
});

describe('what only a style shows', () =>
  itReads(
    ['<b style="margin-right:12px">1</b>5 mg, 2<b style="padding:0 6px">5</b>', '1 5 mg, 2 5'],
    ['2<mark style="padding:8px 1px">5</mark>0 mg', '250 mg'],
    [
      '<i class="fa fa-check-square-o"></i>gout <i class="far fa-square"></i>acne <i class="fas fa-square"></i>rash',
      '☒ gout ☐ acne rash',
    ],
    [
      '<i class="material-icons">check_box_outline_blank</i>gout <i class="material-icons">healing</i>',
      '☐ gout',
      'Left out: 1 icon.',
    ],
    [styled('.a::before{content:"\\2612"}', '<i class="a"></i>gout'), '☒ gout'],
    [
      '<style>ol{list-style-type:none}li:before{content:"(" counter(lst-ctn-kix_a-0,lower-latin) ") "}</style><ol start="2"><li>5 mg<li>Rest</ol>',
      '(b) 5 mg\n(c) Rest',
    ],
  ));

describe('what stands inside a word, a dose or a sentence', () =>
  itReads(
    ['☐\x01 gout, 5\x022, 2\x1E3, pa\x1Fin', '☐ gout, 5 2, 2-3, pain'],
    [
      '75<sup>2</sup> mg, 5<sup>a</sup>mg/kg, 10<sup>6</sup> units, 5<sup>2</sup> cells',
      '75 mg ^2, 5mg/kg ^a, 10^6 units, 5^2 cells',
    ],
    ['<div>No <div style="float:right">Box</div>rash</div>Well', 'No rash\nBox\nWell'],
    [
      '<p>N<span id="Frame1" dir="ltr" style="float: left"><p><span>Box</span></p></span>o rash</p><p>Well',
      'No rash\n\nBox\n\nWell',
    ],
    ['<div><div style="float:left">Dose</div> <div style="float:left">5</div> mg</div>', 'Dose\n5\nmg'],
  ));
