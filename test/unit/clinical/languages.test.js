import { describe, expect, it } from 'vitest';
import { fromBrackets } from '../../../electron/engine/clinical/brackets.ts';
import { builtInRules } from '../../../electron/engine/clinical/built-in-rules.ts';
import { Rulebook } from '../../../electron/engine/clinical/rulebook.ts';
import { newWorkspace, run } from '../../support/workspace.js';
import { folderWith } from '../formats/support.js';

const rulebook = new Rulebook(builtInRules);

function withFacts(marked, book = rulebook) {
  const { text, spans } = fromBrackets(marked);
  return book.applyRules(text, spans);
}

const withCue = (phrase, side = 'before') =>
  new Rulebook({
    ...builtInRules,
    cues: [
      { name: 'Ours', assertion: 'absent', side, reach: 3, findingsOnly: false, phrases: [phrase] },
      ...builtInRules.cues,
    ],
  });

describe('a note that is not in English', () => {
  it.each([
    'Homme de 70 ans, sans toux. Pas de douleur thoracique.',
    'Pas de fièvre.',
    'PATIENT DE 70 ANS ADMIS POUR CHUTE, SANS FRACTURE.',
    'Mujer de 40 años. Niega fiebre y tos.',
    'No presenta disnea ni dolor abdominal.',
    'Paciente nega febre, sem tosse.',
    'Kein Fieber, keine Dyspnoe.',
    'Il paziente nega dolore toracico.',
    'Geen koorts en geen hoesten.',
    'Pacjent bez gorączki.',
    'Ligonis nekarščiuoja, skausmų krūtinėje nejaučia.',
    'Palavikku pole, köha ja õhupuudust eitab, süda töötab rütmiliselt.',
    'Жалоб нет. Температура нормальная.',
    '患者无发热,无咳嗽。',
    'لا يوجد حمى أو سعال',
    'ผู้ป่วยไม่มีไข้',
  ])('is not read: %s', (text) => expect(rulebook.reads(text)).toBe(false));

  it('gives no assertion, status or time', () => {
    for (const span of withFacts('Pas de [[fièvre]] depuis une semaine, sans [[aspirine|drug]].'))
      expect([span.assertion, span.assertedBy, span.status, span.historical]).toEqual(
        new Array(4).fill(undefined),
      );
  });

  it('is counted in a warning of its import', async () => {
    const folder = folderWith({ 'a.txt': 'Pas de fièvre.', 'b.txt': 'Kein Fieber.', 'c.txt': 'No fever.' });
    const { warnings } = await run(newWorkspace(), { kind: 'import', corpus: 'mixed', paths: [folder] });
    expect(warnings).toEqual([expect.stringContaining('2 notes are not in English')]);
  });

  it('is read by rules with cues in its language, and in no other', () => {
    const french = withCue('pas de');
    expect(withFacts('Pas de [[fièvre]].', french)).toMatchObject([{ assertion: 'absent' }]);
    expect(withFacts('Elle est admise pour une [[chute]].', french)).toMatchObject([
      { assertion: 'present' },
    ]);
    expect(french.reads('Kein Fieber, keine Dyspnoe.')).toBe(false);
    expect(
      withFacts('Eine [[Pneumonie]] wurde ausgeschlossen.', withCue('ausgeschlossen', 'after')),
    ).toMatchObject([{ assertion: 'absent' }]);
    expect(withCue('nary a').reads('Pas de fièvre.')).toBe(false);
  });
});

it.each([
  '',
  'Gout',
  'HTN, DM2, CKD3, s/p CABG x3. NKDA.',
  'ASA 81 mg po qd\nLasix 40 mg bid\nKCl 20 mEq',
  'Café au lait spots; de Quervain tenosynovitis; torsades de pointes; Ménière disease',
  'PAS positive. ANS intact. Est. blood loss 50 mL, en bloc resection',
  'Naïve to opioids; purée diet, crêpe bandage; déjà vu, Sjögren, Behçet, Waldenström',
  'atrial ﬁbrillation, reﬂux, pleural eﬀusion, inﬁltrate',
  'PAS STAIN NEG, DE NOVO LESION',
  'β blocker, α1 antitrypsin, 50 µg, TNF-α',
  'Seen with an interpreter. She said "no tengo fiebre ni tos desde ayer", and has no pain.',
  'Name: 王小明. Cough x3d, no fever, CXR clear.',
  'Dr. José Núñez de la Peña: f/u 2 wks, con meds',
])('English in any form is read: %j', (text) => expect(rulebook.reads(text)).toBe(true));
