// What an import says of its notes' patients. It gives counts only, since a job outlasts a patient.
import { counted } from '../../formats/wording.ts';
import type { Identification } from '../../store/patients/identify.ts';

export class PatientChanges {
  readonly #qualified = new Set<string>();
  readonly #renamed = new Set<number>();
  readonly #lastEarlierNote: number;
  readonly #hasPattern: boolean;
  #withoutPatient = 0;

  constructor(lastEarlierNote: number, hasPattern: boolean) {
    this.#hasPattern = hasPattern;
    this.#lastEarlierNote = lastEarlierNote;
  }

  add({ qualified, renamed, withoutPatient }: Identification): void {
    if (this.#hasPattern) this.#withoutPatient += withoutPatient;
    for (const patient of qualified) this.#qualified.add(patient);
    for (const id of renamed) if (id <= this.#lastEarlierNote) this.#renamed.add(id);
  }

  get warnings(): string[] {
    return [
      this.#withoutPatient > 0 &&
        `The pattern does not fit every path, which leaves ${counted(this.#withoutPatient, 'note')} without a patient. The report names the files.`,
      this.#qualified.size > 0 &&
        `The same patient number comes from more than one authority, so these are kept apart and shown as number@authority: ${counted(this.#qualified.size, 'patient')}. If those authorities are one hospital under several names, you can join them.`,
      this.#renamed.size > 0 &&
        `The patient's id has changed on ${counted(this.#renamed.size, 'note')} imported earlier, because these files tell who is who. Their annotations and entities are untouched.`,
    ].filter((warning) => warning !== false);
  }
}
