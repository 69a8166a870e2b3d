// Words of medication orders that are not drug names.

import { wordSet } from '../../text/word-set.ts';

/** Each verb with its regular forms. Some of the results are not words, which does no harm. */
function inflected(verbs: string): Set<string> {
  return new Set(
    [...wordSet(verbs)].flatMap((verb) => {
      const stems = [verb.replace(/e$/, ''), verb + verb.at(-1), verb.replace(/y$/, 'i')];
      return [verb, `${verb}s`, ...stems.flatMap((stem) => [`${stem}es`, `${stem}ed`, `${stem}ing`])];
    }),
  );
}

/** A drug's name can follow them. */
export const ORDER_VERBS = inflected(`
  add adjust administer apply begin began begun change chew commence complete continue convert cut decrease discontinue
  dispense dissolve dose double drop escalate finish give gave given halve hold held include increase infuse inhale initiate
  inject insert instill instil introduce keep kept load lower maintain order place prescribe push put raise receive recommend
  reduce refill renew repeat require restart resume start stop swallow switch take took taken taper titrate try uptitrate
  transfuse use wean`);

/** Dosage forms, and the suffixes that stand for them. */
export const FORMS = wordSet(`
  tablet tablets tab tabs capsule capsules cap caps caplet caplets pill pills solution soln suspension susp syrup elixir liquid
  cream ointment gel lotion foam powder packet patch patches spray sprays drops inhaler puff puffs nebulizer nebuliser neb nebs
  aerosol emulsion granules paste shampoo rinse enema film softgel disintegrating auto injector autoinjector prefilled actuation
  infusion drip irrigation injection injections pen syringe vial suppository lozenge chewable extended delayed immediate sustained modified controlled
  release enteric coated er xr xl sr cr dr la ec mr ir odt ds hfa mdi hr oral hcl strength otc`);

const OF_DIRECTIONS = wordSet(`
  sig signa rx disp qty quantity supply directions instructions dosage frequency route duration by mouth as needed directed
  daily nightly with food discontinued do not please tk medications meds tablet tablets tab tabs capsule capsules`);

const ORDINARY = wordSet(`
  a an the this that these those it its he she they we i you his her him their our your my them patient pt child who which whom
  and or but nor so then than if when while until till unless because since although however also only just now still again even
  not no never yes of to at in on by for from with without per via through into onto over under after before during between
  about around up upto down upward upwards off out back plus as well along together instead rather followed versus despite within
  sometimes how often always status post counter unknown good
  is are was were be been being am has have had do does did will would shall should can could may might must need needs
  go goes going went gone get gets got come comes came make made remain remains run runs lasts stay stays reach see say says want wants like
  each every all both either other another same more less most least further additional extra next last first second third
  former latter rest remainder one two three four five six seven eight nine ten twelve half quarter once twice few several some
  today tonight tomorrow yesterday later earlier thereafter afterwards afterward prior previous current present new old usual
  home regular initial final total full single low high higher lowest highest small large slow rapid standard maximum max minimum
  target goal maintenance bolus pulse pulses rate favor favour empiric empirical direct level range limit amount approx equivalent equal x times time
  minute minutes min hour hours hrs day days week weeks weekend weekends weekdays month months year years night nights
  morning mornings noon midday afternoon evening evenings bedtime breakfast lunch dinner supper meal meals food stomach
  monday tuesday wednesday thursday friday saturday sunday mon tue tues wed thu thur thurs fri sat sun
  mg mcg g gm gram grams kg ml cc l liter litre liters litres meq mmol iu unit units teaspoon teaspoons tablespoon percent
  po iv im sc sq sl pr subq subcut prn qd od bd bid tid tds qid qds qhs hs qam qpm stat mane nocte pm ac pc
  topical nasal rectal vaginal ophthalmic otic sublingual transdermal intravenous intramuscular subcutaneous systemic
  left right eye eyes ear ears nostril nostrils skin area areas spacer tube line
  drug drugs medication medications medicine medicines meds treatment therapy regimen course courses cycle cycles schedule
  protocol plan step trial prescription script samples scale sliding monotherapy prophylaxis discharge hospital`);

const ENDINGS = /\p{L}{3}(?:ed|ing|ly|[st]ions?|ments?|[ae]nce|ive|ous|able|ful|ness)$/u;

export const isListed = (word: string): boolean =>
  ORDINARY.has(word) || ORDER_VERBS.has(word) || FORMS.has(word) || OF_DIRECTIONS.has(word);

/** Brands such as Versed end so too, and are told by their capital. */
export const hasOrdinaryEnding = (word: string): boolean => ENDINGS.test(word);

/** "Take" and "Dispense" stand where a name would, and a model can mistake them for one. */
export function areDirections(words: string[]): boolean {
  const own = words.filter((word) => /\p{L}/u.test(word));
  return (
    own.length > 0 &&
    own.every((word) => ORDER_VERBS.has(word) || OF_DIRECTIONS.has(word)) &&
    own[0] !== 'drops'
  );
}
