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

export type Planned = Pick<Experiment, 'design' | 'division'>;

/** `dev` is what the run chooses its epoch by: its validation notes, or none. */
type Notes = Record<'training' | 'validation' | 'dev' | 'test', Annotated[]>;

export class RunNotes {
  readonly #workspace: Workspace;
  readonly #planned: Planned;
  readonly #annotated: Annotated[];

  /** Given `annotations`, the notes are read with those, whatever a person changes meanwhile. */
  constructor(workspace: Workspace, planned: Planned, annotations?: Annotations) {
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
    const [{ notes }, fold] = [findNamed(design.arms, key.arm)!, division.folds[key.fold]];
    const [training, validation, test] = [drawnNotes(fold, notes, key.seed), fold.validation, fold.test].map(
      (ids) => {
        const wanted = new Set(ids);
        return this.#annotated.filter(({ id }) => wanted.has(id));
      },
    );
    // An arm that is meant to have only so many notes gets no others to choose its epoch by.
    const dev = division.stopsOnValidation && notes === undefined ? validation : [];
    return { training, validation, dev, test };
  }

  elmoOf(key: RunKey): OwnElmo | undefined {
    const { arms, corpus } = this.#planned.design;
    return autoEmbedding(this.#workspace, trainRequest(findNamed(arms, key.arm)!, corpus), this.of(key)).elmo;
  }
}
