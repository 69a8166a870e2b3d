import { expect, it } from 'vitest';
import { cdaOf, outcomeOf } from '../makers.js';

async function read(section) {
  const body = `<structuredBody><component><section>${section}</section></component></structuredBody>`;
  const { texts, report } = await outcomeOf({ 'a.xml': cdaOf(body) });
  return [texts[0], report.replaceAll('repaired null: ', '')];
}

it.each([
  [
    'Take 4<footnoteRef IDREF="b"/> mg, or 3<footnote>If well</footnote> mg<footnote ID="b">2 on Mondays</footnote>.',
    'Take 4 mg [1], or 3 mg [2] [1].\n\nFootnotes:\n[1] 2 on Mondays\n[2] If well',
  ],
  ['Gout<footnoteRef IDREF="z"/>', 'Gout', 'It refers to a footnote that it does not hold.'],
  ['6 x 10<sup>9</sup>/L<br/>B<sub>12</sub>', '6 x 10^9/L\nB12'],
  [
    'Has <content revised="delete">gout<footnote>Severe</footnote></content><content revised="insert">pain</content>',
    'Has pain',
    'Left out: 2 deleted passages.',
  ],
  [
    'Has <content styleCode="Bold xStrikethrough">gout</content> <content styleCode="xCell">pain</content>',
    'Has pain',
    'Left out: 1 struck-out passage.',
  ],
  [
    '<table><caption>Doses</caption><thead><tr><th/><th>AM</th><th>PM</th></tr></thead><tbody><tr><td rowspan="2">Drug</td><td/><td>2</td></tr><tr><td colspan="2">3</td></tr></tbody></table>',
    'Doses\n\tAM\tPM\nDrug\t\t2\n\t3\t',
  ],
  [
    '<list listType="ordered" styleCode="BigAlpha"><caption>Plan</caption><item>5 mg<list><item>daily</item></list></item><item>Rest</item></list>',
    'Plan\nA. 5 mg\n• daily\nB. Rest',
  ],
  [
    '<renderMultiMedia referencedObject="m"><caption>Left hand</caption></renderMultiMedia>',
    'Left hand',
    'Left out: 1 picture.',
  ],
  ['<remark>Gout</remark>', 'Gout', expect.stringContaining('does not understand an element')],
])('reads %s', async (narrative, text, report = '') => {
  expect(await read(`<text>${narrative}</text><entry/>`)).toEqual([text, report]);
});

it('reports a section that has only coded entries', async () => {
  expect(await read('<title>Allergies</title><text> </text><entry><act/></entry>')).toEqual([
    'Allergies',
    'A section has coded entries and no narrative. Its entries were left out.',
  ]);
});

it.each([
  ['<paragraph>Gout</paragraph> <footnote ID="a">As of today</footnote>', 'Gout\n\nAs of today'],
  [
    '<footnote ID="a">If well</footnote><paragraph>2 mg<footnoteRef IDREF="a"/></paragraph>',
    '2 mg [1]\n\nFootnotes:\n[1] If well',
  ],
  ['<content styleCode="xLabel">Refills: 1</content><content>5 mg</content>', 'Refills: 1 5 mg'],
])('reads a footnote or a label that stands apart, in %s', async (narrative, text) =>
  expect(await read(`<text>${narrative}</text>`)).toEqual([text, '']),
);

it('names a section that has a code and no title', async () =>
  expect(await read('<code code="10157-6"/><text>Gout</text>')).toEqual(['Family history:\nGout', '']));
