import { stringify } from 'csv-stringify/sync';
import { expect, it } from 'vitest';
import { outcomeOf } from '../makers.js';

const read = (text) =>
  outcomeOf({
    'a.csv': stringify([
      ['id', 'text'],
      [1, text],
    ]),
    'b.json': JSON.stringify([{ text }]),
  });

it.each([
  ['<u>Plan:</u>&nbsp;Rest.\nWalk  daily.', 'Plan: Rest.\nWalk  daily.'],
  ['Cough<BR>\nRash<br/>Gout', 'Cough\nRash\nGout'],
  ['<p class=a>Dry\ncough</p>\n<ul>\n<li>Rest</ul>\nWalk\ndaily', 'Dry cough\n\n• Rest\nWalk\ndaily'],
  [
    '<b>Pulse</b> <50, Na<s and K>5, by <unknown> at <time>, signs&notes',
    'Pulse <50, Na<s and K>5, by <unknown> at <time>, signs&notes',
  ],
  ['<span style="color:white">6 x 10<sup>9</sup></span><!-- a -->', '6 x 10^9'],
  ['Crohn&#39;s &amp; 38&deg;C, &lt;5&nbsp;mg', "Crohn's & 38°C, <5 mg"],
  ['&lt;p&gt;Rest &amp;amp; fluids&lt;/p&gt;', 'Rest & fluids'],
])('reads the HTML of %j', async (html, text) => {
  expect((await read(html)).texts).toEqual([text, text]);
});

it.each([
  'BP <130 and Na >145',
  '<2 mg',
  'Pulse <HR>',
  '<redacted> of <address>',
  'I&D; dx&rx; RT&LT;',
  'a<b and c>d',
  'Type <a> or <b>',
  '<name>Ann</name>',
])('leaves %j as it is', async (text) => expect((await read(text)).texts).toEqual([text, text]));

it('reports what a cell strikes out', async () => {
  expect((await read('Has <s>gout</s>')).report).toContain('repaired row 2: Left out: 1 struck-out passage.');
});

it('leaves an annotated text as it is, so that its offsets hold', async () => {
  const record = { text: '<b>Gout</b>', label: [[3, 7, 'problem']] };
  expect((await outcomeOf({ 'a.jsonl': JSON.stringify(record) })).notes).toMatchObject([
    { text: record.text, spans: [{ start: 3, end: 7 }] },
  ]);
});
