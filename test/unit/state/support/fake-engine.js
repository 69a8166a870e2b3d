import { UserError } from '../../../../electron/contract/errors.ts';

export const WARD = { path: '/ward', encrypted: true };
export const label = (name, aliases = []) => ({ name, aliases, hue: 0, key: null });

const isSame = (a, b) => ['start', 'end', 'label', 'fragments'].every((key) => `${a[key]}` === `${b[key]}`);
const edited = (spans, removed = [], added = []) => [
  ...spans.filter((span) => ![...removed, ...added].some((other) => isSame(span, other))),
  ...added,
];

/** The window's bridge, to an engine that keeps its data in memory. Like the real one, it answers in order. */
export class FakeEngine {
  picker = { kind: 'drawn' };
  open = WARD;
  corpora = [{ name: 'clinic', labels: [label('problem'), label('drug', ['treatment'])] }];
  experiments = [];
  jobs = [];
  /** Every call that has been made, as `[name, input]`. */
  calls = [];
  /** By name, the message with which a call fails. */
  failures = {};
  #notes = new Map();
  #listener;
  #queue = Promise.resolve();
  #holds = new Map();

  handlers = {
    'preferences.get': () => ({ theme: 'dark' }),
    'workspace.status': () => ({ open: this.open, recent: null }),
    'workspace.open': ({ path }) => this.switchTo({ path, encrypted: true }),
    'workspace.close': () => this.switchTo(null),
    'workspace.lock': () => this.switchTo(null),
    'corpora.list': () => this.corpora,
    'models.list': () => [{ name: 'starter' }],
    'embeddings.list': () => [{ name: 'words' }],
    'experiments.list': () => this.experiments,
    'vocabularies.list': () => [{ name: 'core' }],
    'jobs.list': () => this.jobs,
    'annotations.get': ({ documentId }) => this.note(documentId),
    'annotations.edit': ({ documentId, ...edit }) => {
      const note = this.note(documentId);
      note.spans = edited(note.spans, edit.remove, edit.add);
      note.rejected = edited(note.rejected, edit.unreject, edit.reject);
      note.finished = edit.finished ?? note.finished;
      return null;
    },
  };

  /** What is saved for a note. */
  note(documentId, { path } = this.open) {
    const key = `${path} ${documentId}`;
    if (!this.#notes.has(key)) this.#notes.set(key, { spans: [], rejected: [], finished: false });
    return this.#notes.get(key);
  }

  /** Returns the new status. */
  switchTo(workspace) {
    this.open = workspace;
    return { open: workspace, recent: null };
  }

  inputsOf(wanted) {
    return this.calls.filter(([name]) => name === wanted).map(([, input]) => input);
  }

  /** The next such call, and all that come after it, wait until the returned function is called. */
  hold(name) {
    const { promise, resolve } = Promise.withResolvers();
    this.#holds.set(name, promise);
    return resolve;
  }

  emit(event) {
    this.#listener(event);
  }

  listen(listener) {
    this.#listener = listener;
  }

  call(name, given) {
    const input = structuredClone(given);
    const held = this.#holds.get(name);
    this.#holds.delete(name);
    this.calls.push([name, input]);
    this.#queue = this.#queue.then(() => held).then(() => this.#answer(name, input));
    return this.#queue;
  }

  #answer(name, input) {
    try {
      if (this.failures[name]) throw new UserError('internal', this.failures[name]);
      if (!this.open && !/^(workspace|preferences)\./.test(name))
        throw new UserError('no-workspace', 'Open a workspace first.');
      return { ok: true, value: structuredClone(this.handlers[name](input)) };
    } catch ({ code, message }) {
      return { ok: false, error: { code, message } };
    }
  }
}
