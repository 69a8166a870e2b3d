// The notes of one run, and the ELMo that `auto` tunes on them.
import { findNamed } from '../../../contract/names.ts';
import { headingOf, textOf } from '../../store/documents.ts';
import type { Experiment } from '../../store/experiments/experiments.ts';
import type { RunKey } from '../../store/experiments/runs.ts';
import type { Workspace } from '../../store/workspace.ts';
import { autoEmbedding, type OwnElmo } from '../training/auto-embedding.ts';
import type { Annotations } from '../scoring/scored-annotations.ts';
import { annotatedIn, type Annotated } from '../selection.ts';
import { drawnNotes } from './division.ts';
import { trainRequest } from './requests.ts';

export type DesignAndDivision = Pick<Experiment, 'design' | 'division'>;

/** `dev` holds the notes for early stopping: the validation notes, or none. */
type Notes = Record<'training' | 'validation' | 'dev' | 'test', Annotated[]>;

export class RunNotes {
  readonly #workspace: Workspace;
  readonly #planned: DesignAndDivision;
  readonly #annotated: Annotated[];

  /** Given `annotations`, the notes are read with those, whatever a person changes meanwhile. */
  constructor(workspace: Workspace, planned: DesignAndDivision, annotations?: Annotations) {
    this.#workspace = workspace;
    this.#planned = planned;
    this.#annotated =
      annotations?.map(([id, spans]) => ({
        ...headingOf(workspace, id),
        read: () => ({ text: textOf(workspace, id), spans }),
      })) ?? annotatedIn(workspace, planned.design.corpus);
  }

  of(key: RunKey): Notes {
    const { design, division } = this.#planned;
    const { notes } = findNamed(design.arms, key.arm)!;
    const fold = division.folds[key.fold];
    const [training, validation, test] = [drawnNotes(fold, notes, key.seed), fold.validation, fold.test].map(
      (ids) => {
        const wanted = new Set(ids);
        return this.#annotated.filter(({ id }) => wanted.has(id));
      },
    );
    // An arm that is limited to some notes gets no further ones for early stopping.
    const dev = division.stopsOnValidation && notes === undefined ? validation : [];
    return { training, validation, dev, test };
  }

  elmoOf(key: RunKey): OwnElmo | undefined {
    const { arms, corpus } = this.#planned.design;
    return autoEmbedding(this.#workspace, trainRequest(findNamed(arms, key.arm)!, corpus), this.of(key)).elmo;
  }
}
