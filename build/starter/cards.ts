// What each built-in model says of itself.
import type { Evaluation } from '../../electron/contract/learning.ts';

const WARNING = `It learned from published case reports, not from hospital notes. Check it against annotated notes of your own before you rely on it. It does not say whether a finding is present or denied, or whether a drug is taken or stopped.`;

const MACCROBAT = 'MACCROBAT 2020, labelled by Caufield and colleagues (CC BY 4.0)';

const SHARED_DATA = `Learned alongside: trial eligibility criteria of Chia, labelled by Kury and colleagues (CC BY 4.0); the training split of BC5CDR, labelled for BioCreative V (public domain), in the form by Crichton and colleagues (CC BY 4.0); sentences on dosing, labelled by rules, from the two sets of text below; and invented medication lists.

Word vectors: those sets; open-access reports of clinical trials from PubMed Central (CC BY, by their authors), as extracted by Lehman and colleagues; and the visit notes of ACI-Bench, by Yim and colleagues (CC BY 4.0).`;

const scoresOf = ({ f1, overlap, documents, labels }: Evaluation): string =>
  `Scores, on ${documents} case reports that it never saw: exact-span F1 ${f1.toFixed(1)}, overlap F1 ${overlap.f1.toFixed(1)}. Exact-span F1 by label: ${Object.entries(
    labels,
  )
    .map(([label, score]) => `${label} ${score.f1.toFixed(1)}`)
    .join(', ')}.`;

export const starterCard = (scores: Evaluation): string =>
  [
    'Finds problems, treatments and tests.',
    WARNING,
    scoresOf(scores),
    `Labels: 120 case reports of ${MACCROBAT}, with their labels merged into these three.`,
    SHARED_DATA,
  ].join('\n\n');

export const medicationCard = (scores: Evaluation): string =>
  [
    'Finds drugs, with their dosage, route, frequency and duration.',
    WARNING,
    scoresOf(scores),
    `Labels: 150 case reports of ${MACCROBAT}, and invented medication lists, labelled as they were made. In the reports, those that it was scored on too, rules parted each dosage from its frequency and duration, and marked more of both. It started from the starter model, and so has that model's data too.`,
    SHARED_DATA,
  ].join('\n\n');
