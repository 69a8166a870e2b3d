import { expect, it } from 'vitest';
import { nameKey } from '../../../electron/engine/linking/name-key.ts';

it.each([
  ['Diabetes Mellitus, Type II', 'type two diabetes mellitus'],
  ["Crohn's disease", 'crohn s diseases'],
  ['Ménière’s disease', 'menieres disease'],
  ['iron-deficiency anaemia', 'Anemias, Iron Deficiency'],
  ['tumours of the oesophagus', 'esophagus tumor'],
  ['non-Hodgkin lymphoma', 'nonhodgkin lymphomas'],
  ['trisomy twenty-one', 'Trisomy 21'],
  ['vitamin B12', 'vitamin b twelve'],
  ['β-thalassaemia', 'beta thalassemia'],
  ['pulmonary emboli', 'pulmonary embolus'],
  ['deep vein thromboses', 'deep vein thrombosis'],
  ['headaches', 'headache'],
  ['allergies', 'allergy'],
  ['overdoses', 'overdose'],
  ['PVCs', 'PVC'],
  ['catheterisation', 'catheterization'],
  ['Heart failure, unspecified', 'heart failure'],
  ['HER2+', 'HER-2 positive'],
])('gives "%s" the key of "%s"', (one, other) => expect(nameKey(one)).toBe(nameKey(other)));

it.each([
  ['protein S deficiency', 'protein deficiency'],
  ['hepatitis A', 'hepatitis'],
  ['HER2+', 'HER2-'],
  ['AIDS', 'aid'],
  ['migraine with aura', 'migraine without aura'],
  ['small cell cancer', 'non-small cell cancer'],
  ['2.5', '5.2'],
])('keeps "%s" apart from "%s"', (one, other) => expect(nameKey(one)).not.toBe(nameKey(other)));
