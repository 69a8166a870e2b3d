// Invented medication lists and orders. Case reports have no lists, and few of the abbreviations that clinicians type.
import type { Random } from '../../electron/engine/common/random.ts';
import type { Span } from '../../electron/engine/text/document.ts';

const LINES_IN_A_NOTE = 14;

/** One of the choices is drawn for each <name>. A name in LABELS is marked, and a ? makes it optional. */
const PHRASES: Record<string, string> = {
  line: '<bullet?> <order>|<bullet?> <order>|<bullet?> <order>|<verb> <order>.|<verb> <order>.|<verb> <order>, and <order>.|<subject> <order>.|<heading>: <order>, <order>, <drug>.|<verb> <drug>.|<subject> <drug> and <drug>.|<subject> <drug> <frequency>.|<verb> <route> <drug> <dosage?> for <duration>.|<subject> <dosage> of <drug> <route?> <frequency?>.|<heading>:|<other>|<other>|<other>',
  order:
    '<drug> <dosage> <route?> <frequency> <tail?>|<drug> <dosage> <route> <frequency?> <tail?>|<drug> <dosage>, <form> <route?> <frequency> <tail?>|<drug> <dosage?> <frequency> <tail?>',
  tail: 'for <duration>|for <duration>|x <duration>|for <symptom>|for <symptom>|with food|with meals|as directed',
  bullet: '-|*|•|1.|2.|3.|4.|5.|6)|7)',
  verb: 'Start|Continue|Resume|Increase|Decrease|Hold|Stop|Give|Refill|Will start|Cont|Switched to|Discharged on|Prescribed|Rx:|Plan: add',
  subject:
    'She takes|He takes|Patient is on|He was given|She received|Pt reports taking|Treated with|Currently using',
  heading:
    'Medications|MEDICATIONS|Current medications|Home meds|Meds|DISCHARGE MEDICATIONS|Medication list|Plan|Prescriptions',
  other:
    '<Symptom> for <time>.|Reports <symptom> <often> for the past <time>.|Follow up in <time>.|Return in <time> if <symptom> persists.|<analyte> <count> mg/dL.|<analyte> was <count> mmol/L <time> ago.|Check <analyte> in <time>.|Walks <count> minutes <often>.|Smokes <count> cigarettes <often>.|Weight <count> kg.|Denies <symptom>.',
  symptom:
    'pain|nausea|cough|fever|wheezing|constipation|insomnia|anxiety|headache|itching|heartburn|chest pain',
  Symptom: 'Cough|Back pain|Dizziness|Rash|Sore throat|Diarrhea|Fatigue',
  analyte: 'Glucose|Creatinine|Calcium|Potassium|Sodium|LDL|Magnesium|Bilirubin|Lactate',
  often: 'daily|twice a week|most days|every morning',
  time: '<count> days|<count> weeks|<count> months|one week|two weeks|three days|a month',
  count: '2|3|4|5|6|7|10|12|14|30',
  amount:
    '0.125|0.4|0.5|1|2|2.5|5|7.5|10|12.5|15|20|25|40|50|75|81|100|250|325|500|650|875|1000|1,000|5-10|5/325',
  dosage:
    '<amount> mg|<amount> mg|<amount> mg|<amount>mg|<amount> MG|<amount> mcg|<count> units|<amount> g|<count> mL|<count> mEq|<amount> mg/kg|2 puffs|1-2 puffs|1 drop|2 sprays|1 tablet',
  form: '1 tablet|one tablet|2 tabs|1 tab|1 capsule|two capsules|half a tablet',
  route:
    'PO|PO|PO|po|p.o.|by mouth|by mouth|orally|oral|IV|IV|i.v.|intravenously|IM|SC|SQ|subq|subcut|subcutaneously|SL|sublingual|PR|inhaled|inh|nebulized|topically|transdermal|intranasal|via NG tube|IV push',
  frequency: '<schedule>|<schedule>|<schedule>|<schedule>|<schedule> <needed>|<needed>',
  schedule:
    'daily|daily|Daily|once daily|once a day|twice daily|twice a day|three times daily|three times a day|four times a day|BID|BID|bid|b.i.d.|TID|tid|t.i.d.|QID|q.i.d.|qd|QD|q.d.|OD|BD|TDS|QDS|qhs|QHS|q.h.s.|qAM|qPM|q4h|q6h|Q6H|q8h|q12h|q4-6h|q 6 hours|every <count> hours|every 4 to 6 hours|every morning|every evening|every other day|at bedtime|at night|nightly|nocte|mane|weekly|once weekly|monthly|once',
  needed: 'PRN|prn|p.r.n.|as needed|as needed|as required',
  duration: '<time>|<count> days|<count> more days|<count> doses',
};
const LABELS: Record<string, string> = {
  drug: 'drug',
  dosage: 'dosage',
  form: 'dosage',
  route: 'route',
  frequency: 'frequency',
  duration: 'duration',
};

export function inventedOrders(drugs: string[], random: Random): { text: string; spans: Span[] } {
  const pick = (choices: string[]): string => choices[random.below(choices.length)];
  const spans: Span[] = [];
  let text = '';

  function write(name: string): void {
    const start = text.length;
    if (name === 'drug') {
      const drug = pick(drugs);
      text += random.uniform() < 0.5 ? drug[0].toUpperCase() + drug.slice(1) : drug;
    } else {
      for (const part of pick(PHRASES[name].split('|')).split(/(<\w+\??>)/)) {
        const [, inner, optional] = /^<(\w+)(\?)?>$/.exec(part) ?? [];
        // What was left out leaves no space behind.
        if (!inner)
          text = /\s$/.test(text) && /^[ ,.]/.test(part) ? text.replace(/ $/, '') + part : text + part;
        else if (!optional || random.uniform() < 0.5) write(inner);
      }
    }
    if (name in LABELS) spans.push({ start, end: text.length, label: LABELS[name] });
  }

  for (let line = 0; line < LINES_IN_A_NOTE; line++) {
    write('line');
    text += '\n\n';
  }
  return { text, spans };
}
