// Detects notes in languages other than English. Lists and shorthand have too few marker words, so they count as English.

import { wordSet } from './word-set.ts';

const ENGLISH = wordSet(
  'the and with without not she his her they this that are were been have from which denies denied reports history left right pain daily years old of has will should',
);

/** Common words of each language that are neither English words nor clinical shorthand. */
const MARKER_WORDS: Record<string, Set<string>> = {
  French: wordSet(
    'pas sans avec pour une dans chez aucun aucune patiente ans elle était été sont depuis mais après douleur douleurs fièvre toux traitement antécédents admis admise jours ni',
  ),
  Spanish: wordSet(
    'paciente años niega una por para sin los las que fiebre tos refiere presenta desde pero tiene hay días tratamiento antecedentes ni',
  ),
  Portuguese: wordSet(
    'paciente anos não nega sem com uma para por que febre tosse dor refere apresenta desde foi há dias doente',
  ),
  Italian: wordSet(
    'paziente anni nega senza una della delle degli nella che sono febbre tosse dolore nessun nessuna riferisce giorni assenza',
  ),
  German: wordSet(
    'und kein keine keinen nicht ohne mit eine einer einem ist sind wurde bei nach für auf dem das seit patientin jahre fieber husten schmerzen verneint hinweis',
  ),
  Dutch: wordSet(
    'geen niet zonder een het zijn voor bij naar sinds werd heeft patiënt patiënte jaar koorts hoesten pijn klachten wegens',
  ),
  'a Nordic language': wordSet(
    'och og inte ikke ingen inga inget utan uden uten är på för att har som år feber hosta hoste smärta smerter pasienten patienten',
  ),
  Finnish: wordSet('ei ilman oli ollut mutta että potilas potilaalla vuotias kuumetta kipua yskää eikä'),
  Polish: wordSet('nie bez się jest oraz przez dla brak pacjent pacjentka ból bólu gorączki kaszel powodu'),
  Czech: wordSet('bez není jsou byl byla nebo při pacient pacientka bolest bolesti horečky kašel neguje'),
  Romanian: wordSet('și şi fără cu este pentru pacientul pacienta ani neagă febră durere tuse prezintă'),
  Hungarian: wordSet('és nem nincs egy hogy volt nélkül miatt beteg éves láz fájdalom köhögés'),
  Turkish: wordSet('ve bir ile yok için değil olan hasta hastanın yaşında ateş ağrı ağrısı öksürük'),
  Indonesian: wordSet('tidak dengan yang dan tanpa pada sejak pasien tahun demam nyeri batuk'),
  Vietnamese: wordSet('không và có của bệnh nhân tuổi sốt đau được với'),
};

/** These also occur in English, as in "de novo" and "café au lait", so they only support other evidence. */
const SHARED = wordSet(
  'de la le les du des et en est el y del al e o da do di il non con der die den von van im',
);

const SCRIPTS = Object.entries({
  Cyrillic: /\p{sc=Cyrillic}/gu,
  Greek: /\p{sc=Greek}{3}/gu,
  Arabic: /\p{sc=Arabic}/gu,
  Hebrew: /\p{sc=Hebrew}/gu,
  'East Asian': /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/gu,
});
/** A Greek letter alone is a symbol, as in "β blocker". */
const OTHER_LETTERS =
  /[[\p{L}\p{M}]--[\p{sc=Latin}\p{sc=Greek}\p{sc=Common}\p{sc=Inherited}]]|\p{sc=Greek}{3,}/gv;
const ACCENTED = /[\p{sc=Latin}--[a-zéèêïàâªº\uFB00-\uFB06]]/v;
const OTHER_SCRIPT = 'another script';

const OTHER_LANGUAGE = 'another language';

const OPENING_CHARACTERS = 1500;
const MAX_CHARACTERS = 50_000;
const ENOUGH_EVIDENCE = 4;

function scriptOf(text: string): string {
  return SCRIPTS.find(([, letters]) => text.search(letters) >= 0)?.[0] ?? OTHER_SCRIPT;
}

function languageIn(text: string): string | undefined {
  const all = text.normalize().match(/\p{L}+/gu) ?? [];
  const english = all.filter((word) => ENGLISH.has(word.toLowerCase())).length;
  if (english > all.length / 10) return undefined;

  const others = text.match(OTHER_LETTERS)?.join('') ?? '';
  // Names of drugs and tests stay in Latin letters, and may be most of a note.
  if (others.length > 3 + 20 * english && 4 * others.length > all.join('').length) return scriptOf(others);

  // Among small letters, "PAS" and "ANS" are abbreviations.
  const isInCapitals = !/\p{Ll}/u.test(text);
  const plain = all.filter((word) => isInCapitals || /\p{Ll}/u.test(word)).map((word) => word.toLowerCase());
  const shared = plain.filter((word) => SHARED.has(word));
  const support = Math.min(1, shared.length) + Number(plain.some((word) => /[^a-zµ]/.test(word)));
  const [best] = Object.entries(MARKER_WORDS)
    .map(([name, markers]) => {
      const found = plain.filter((word) => markers.has(word));
      return { name, count: found.length, evidence: 2 * new Set(found).size + support };
    })
    .sort((a, b) => b.evidence - a.evidence);
  const isEvident = best.evidence >= ENOUGH_EVIDENCE + (isInCapitals ? 2 : 0) + Math.floor(all.length / 200);
  if (isEvident && best.count + shared.length > 2 * english) return best.name;

  // English has accents only in names, which have a capital, and in a few borrowed words.
  const accented = new Set(all.filter((word) => /^\p{Ll}{3,}$/u.test(word) && ACCENTED.test(word)));
  return accented.size >= 3 + 2 * english && 50 * accented.size > new Set(all).size
    ? OTHER_LANGUAGE
    : undefined;
}

/** The name of the language, or of its script. Undefined for English, and where it cannot be told. */
export function foreignLanguageOf(text: string): string | undefined {
  return languageIn(text.slice(0, OPENING_CHARACTERS)) && languageIn(text.slice(0, MAX_CHARACTERS));
}

/** The languages and scripts that a word could show a note to be in. */
export function languagesOfWord(word: string): string[] {
  if (word.search(OTHER_LETTERS) >= 0) return [scriptOf(word)];
  return Object.keys(MARKER_WORDS).filter((name) => MARKER_WORDS[name].has(word));
}
