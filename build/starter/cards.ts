// What each built-in model says of itself.
import type { Evaluation } from '../../electron/contract/learning/settings.ts';

const WARNING = `Its clinical notes were labelled by a language model, not by clinicians, and none is a real patient's hospital record. Check it against annotated notes of your own before you rely on it.`;

const CLINICAL_NOTES = `model-labelled notes of MTS-Dialog (Ben Abacha and colleagues), ACI-Bench (Yim and colleagues) and PriMock57 (Papadopoulos Korfiatis and colleagues), all CC BY 4.0; and invented notes and lists of terms, written and labelled by a language model`;

const MACCROBAT = 'MACCROBAT 2020, labelled by Caufield and colleagues (CC BY 4.0)';

const VECTORS = `Word vectors: open-access reports of clinical trials from PubMed Central (CC BY, by their authors), as extracted by Lehman and colleagues; and the texts of MACCROBAT, ACI-Bench, Chia and BC5CDR.`;

const scoresOf = ({ f1, overlap, documents, labels }: Evaluation): string =>
  `Scores, on ${documents} model-labelled notes and sections whose labels it never saw: exact-span F1 ${f1.toFixed(1)}, overlap F1 ${overlap.f1.toFixed(1)}. Exact-span F1 by label: ${Object.entries(
    labels,
  )
    .map(([label, score]) => `${label} ${score.f1.toFixed(1)}`)
    .join(', ')}. Expect less on notes that people labelled.`;

export const starterCard = (scores: Evaluation): string =>
  [
    'Finds problems, treatments and tests as whole phrases, and gives each drug its dosage, route, frequency and duration.',
    WARNING,
    scoresOf(scores),
    `Labels: ${CLINICAL_NOTES}.`,
    `Learned alongside: the concepts of 120 case reports of ${MACCROBAT}; trial eligibility criteria of Chia, labelled by Kury and colleagues (CC BY 4.0); the training split of BC5CDR, labelled for BioCreative V (public domain), in the form by Crichton and colleagues (CC BY 4.0); and sentences on dosing from the trial reports below, labelled by rules.`,
    VECTORS,
  ].join('\n\n');

export const medicationCard = (scores: Evaluation): string =>
  [
    'Finds drugs, dosages, routes, frequencies and durations, each as an entity of its own.',
    WARNING,
    scoresOf(scores),
    `Labels: ${CLINICAL_NOTES}; and 150 case reports of ${MACCROBAT}, in which rules parted each dosage from its frequency and duration. It started from the starter model, and so has that model's data too.`,
    VECTORS,
  ].join('\n\n');
