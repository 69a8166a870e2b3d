// The dosage and reason of a MedicationStatement.
import { stepKinds } from '../../../../contract/medications.ts';
import type { FieldKind } from '../../../../contract/rules.ts';
import { entryTexts, fieldsByKind, fieldTexts, type KindOf } from '../../../clinical/entry-fields.ts';
import type { MedicationEntry } from '../../../text/document.ts';
import type { Writing } from '../../writer.ts';
import { problemConcept } from './codings.ts';
import { worded } from './elements.ts';

const AS_NEEDED = /\bp\.?r\.?n\b|\b(?:as|when|if)\s+(?:needed|required|necessary)\b/i;

function dosageOf({ dosage, route, frequency, duration }: Record<FieldKind, string>): object | undefined {
  const instruction = worded(`${dosage} ${route} ${frequency} ${duration}`);
  const timing = worded(frequency);
  return (
    instruction && {
      ...instruction,
      timing: timing && { code: timing },
      asNeededBoolean: AS_NEEDED.test(frequency) || undefined,
      route: worded(route),
    }
  );
}

function dosagesOf(text: string, entry: MedicationEntry, kindOf: KindOf): object[] {
  // What a taper says once, outside its steps: the route, and perhaps a tablet's strength or the whole course's length.
  const inSteps = new Set(entry.steps?.flat());
  const outsideSteps = entry.fields.filter((field) => !inSteps.has(field));
  const once = fieldTexts(text, outsideSteps, kindOf);
  if (!entry.steps?.length) return [dosageOf(once) ?? []].flat();
  const whole = worded(stepKinds.map((kind) => once[kind]).join(' '));
  return entry.steps.map((step, at) => ({
    sequence: at + 1,
    ...dosageOf({ ...fieldTexts(text, step, kindOf), route: once.route }),
    additionalInstruction: whole && [{ text: `Said of the whole course: ${whole.text}` }],
  }));
}

/** `entries` are one drug's. A file of i2b2 2009 can give it several. */
export function medicationOf(text: string, entries: MedicationEntry[], { kindOf, coder }: Writing): object {
  // "As needed for pain" does not say that the patient has any.
  const reasons = entries
    .flatMap(({ fields }) => fieldsByKind(fields, kindOf).reason)
    .filter(({ assertion = 'present' }) => assertion === 'present');
  const reason =
    reasons.length === 1
      ? problemConcept(text, reasons[0], coder)
      : worded(fieldTexts(text, reasons, kindOf).reason);
  const dosage = entries.flatMap((entry) => dosagesOf(text, entry, kindOf));
  return { reasonCode: reason && [reason], dosage: dosage.length > 0 ? dosage : undefined };
}

/** Sentences for what the resource has no element for. */
export function remarksOn(text: string, entries: MedicationEntry[], kindOf: KindOf): string[] {
  return entries.flatMap((entry) => {
    const { otherNames, previous } = entryTexts(text, entry, kindOf);
    return [otherNames && `Also named ${otherNames}.`, previous && `Changed from ${previous}.`].filter(
      Boolean,
    );
  });
}
