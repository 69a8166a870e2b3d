import { UserError } from '../../../contract/errors.ts';

const WORDS = {
  memory: 'The GPU ran out of memory',
  lost: 'The GPU stopped responding',
  refused: "The GPU's driver refused a calculation",
};

/** Nothing that the GPU has computed since the last good read can be trusted. */
export class GpuFault extends UserError {
  readonly kind: keyof typeof WORDS;
  /** The start of a sentence. */
  readonly summary: string;

  /** `detail` is the driver's account, for whoever is debugging. */
  constructor(kind: keyof typeof WORDS, detail?: string) {
    super('no-device', `${WORDS[kind]}.`);
    this.kind = kind;
    this.summary = WORDS[kind];
    this.cause = detail;
  }
}
