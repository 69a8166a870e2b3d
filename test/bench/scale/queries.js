// What the benchmark asks, by group: [name, call, input].
import { inventedNote, inventedWord } from './notes.js';
import { CORPUS } from './shared.js';

export function queriesFor(notes, layerId) {
  const late = inventedNote(notes - 7, notes);
  const [uncommon, rare] = [inventedWord(40), inventedWord(20_011)];
  const searches = {
    'a word in every note': 'history',
    'a common word': 'pain',
    'the start of a word': 'his',
    'two letters': 'pa',
    'four common words': 'the patient has fever',
    'a phrase': '"chest pain"',
    'common words that are never a phrase': '"history plan"',
    'a rare word': rare,
    'a word in no note': 'xylophone',
    "a record's id": late.id,
  };
  const filters = {
    none: {},
    label: { labels: ['drug'] },
    assertion: { assertions: ['present'] },
    'label, assertion, section, confidence': {
      labels: ['problem'],
      assertions: ['absent'],
      sections: ['family history'],
      minConfidence: 0.99,
    },
    'nothing passes': { labels: ['dosage'], sections: ['allergies'] },
    'common text': { text: 'pain' },
    'common text, and no other names': { text: 'pain', exactText: true },
    'another name': { text: 'pyrexia' },
    'common phrase': { text: 'chest pain' },
    'one letter and any ending': { text: 'p*' },
    'a letter anywhere': { text: '*a*' },
    'a letter anywhere, and a year': { text: '*a*', from: '2020-01-01', to: '2020-12-31' },
    'an unusual threshold': { minConfidence: 0.85 },
    'any of three texts': { text: ['pain', 'fever', 'cough*'] },
    status: { statuses: ['active'], historical: false },
    heading: { headings: ['medications'] },
    'common text, affirmed': { text: 'pain', affirmed: true },
    'uncommon text': { text: uncommon },
    'rare text': { text: rare },
    'common text that the label never has': { text: 'pain', labels: ['drug'] },
    'text in no entity': { text: 'xylophone' },
    'rare note type': { types: ['Autopsy'] },
    'one day': { from: '2020-02-03', to: '2020-02-03' },
    'assertion and a year': { assertions: ['present'], from: '2020-01-01', to: '2020-12-31' },
    'text, assertion, type and a month': {
      text: 'fever',
      assertions: ['absent'],
      types: ['Radiology'],
      from: '2020-03-01',
      to: '2020-03-31',
    },
    patient: { patient: late.patient },
  };
  const records = (query) => ['documents.list', { corpus: CORPUS, ...query }];
  const filtered = (call, names, more) =>
    names.map((name) => [name, call, { layerId, filter: filters[name], ...more }]);
  const sorted = (order) =>
    filtered('entities.list', ['none', 'label', 'common text', 'rare note type'], { order });
  const some = ['none', 'assertion', 'common text', 'rare text', 'rare note type'];
  return {
    'A page of records': [
      ['first', ...records({})],
      ['last', ...records({ offset: notes - 100 })],
    ],
    'A search': Object.entries(searches).map(([name, search]) => [name, ...records({ search })]),
    'A filtered page of entities': [
      ...filtered('entities.list', Object.keys(filters)),
      ['label, the 50th page', 'entities.list', { layerId, filter: filters.label, offset: 4900 }],
      ['label, from the end', 'entities.list', { layerId, filter: filters.label, descending: true }],
    ],
    'Sorted by label': sorted('label'),
    'Sorted by assertion': sorted('assertion'),
    'Sorted by text': sorted('text'),
    'Sorted by confidence': sorted('confidence'),
    'A page of medications': filtered('entities.medications', some),
    'A page of patients': [
      ...filtered('entities.patients', [...some, 'common text, affirmed']),
      ["one patient's timeline", 'entities.timeline', { layerId, filter: filters.patient }],
    ],
    'The notes that a filter misses': filtered('entities.missed', [
      'common text',
      'common phrase',
      'rare text',
    ]),
    'The counts by concept': filtered('concepts.counts', some),
    'The wordings to link': filtered('wordings.queue', ['none', 'label']),
    'The choices of the filters': [['all', 'entities.facets', { layerId }]],
    'The counts beside the list': filtered('entities.counts', Object.keys(filters)),
  };
}
