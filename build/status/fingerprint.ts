// A checksum of the classifier's features, which is stored with the weights so that a test can tell when they are out of date.
import { crc32 } from 'node:zlib';
import { statuses } from '../../electron/contract/records.ts';
import { SentenceFeatures } from '../../electron/engine/clinical/status/features.ts';
import type { Mention } from '../../electron/engine/clinical/status/mentions.ts';
import { CLASSES } from '../../electron/engine/clinical/status/word-classes.ts';

const WORDS =
  'in 2009 we advised the oral drug 5 mg , and a scan ; if not improving , she will need operating for gout .'.split(
    ' ',
  );

const mention = (word: string, kind: Mention['kind'], isListed: boolean): Mention => {
  const first = WORDS.indexOf(word);
  const span = { start: 0, end: 0, label: kind };
  return {
    span,
    first,
    end: first + 1,
    outerEnd: first + 1,
    kind,
    isDrug: word === 'drug',
    secondNames: [],
    isListed,
  };
};

export function fingerprint(): number {
  const mentions = [
    mention('drug', 'treatment', false),
    mention('scan', 'test', true),
    mention('gout', 'problem', false),
  ];
  const sentence = new SentenceFeatures(WORDS, mentions, [{ first: 2, end: 3 }]);
  const surroundings = { section: 'Plan', above: ['plan'], nearCues: ['planned'] };
  return crc32(
    JSON.stringify([statuses, [...CLASSES], mentions.map((_, at) => sentence.of(at, surroundings))]),
  );
}
