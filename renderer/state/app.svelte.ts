import { createContext } from 'svelte';
import { MediaQuery, SvelteMap } from 'svelte/reactivity';
import type { Bridge, HostEvent } from '../../electron/contract/bridge.ts';
import type { CallInput, CallName, CallOutput, Preferences } from '../../electron/contract/calls.ts';
import { unwrap } from '../../electron/contract/channel.ts';
import type { VocabularySummary } from '../../electron/contract/concepts/vocabularies.ts';
import type { ExperimentSummary } from '../../electron/contract/learning/experiments.ts';
import type { Job } from '../../electron/contract/jobs.ts';
import type { EmbeddingSummary, ModelSummary } from '../../electron/contract/learning/settings.ts';
import type { Corpus } from '../../electron/contract/records.ts';
import { trainsDraft } from '../../electron/contract/learning/teaching.ts';
import { messageOf } from '../common/words.ts';
import { topicFor } from '../help/topics.ts';
import { presentationOf } from '../jobs/presentation.ts';
import { isActive } from '../jobs/status.ts';
import { Dialogs } from './dialogs.svelte.ts';
import { Outbox } from './outbox.svelte.ts';
import { Place } from './place.svelte.ts';
import type { WorkspaceStatus } from '../../electron/contract/safekeeping/workspace.ts';

export type JobInput = CallInput<'jobs.start'>['request'];

/** The window's copy of what the engine holds, kept up to date as jobs end. */
export class App {
  readonly bridge: Bridge;
  readonly dialogs: Dialogs;
  readonly outbox: Outbox = new Outbox(
    async ({ documentId, edit, changesLists }) => {
      await this.call('annotations.edit', { documentId, ...edit });
      if (changesLists) await this.refresh();
    },
    () => this.status?.open?.path,
  );
  status = $state.raw<WorkspaceStatus | null>(null);
  preferences = $state.raw<Preferences>({ theme: 'system' });
  place = $state.raw(new Place());
  corpora = $state.raw<Corpus[]>([]);
  models = $state.raw<ModelSummary[]>([]);
  embeddings = $state.raw<EmbeddingSummary[]>([]);
  experiments = $state.raw<ExperimentSummary[]>([]);
  vocabularies = $state.raw<VocabularySummary[]>([]);
  jobs = $state.raw<Job[]>([]);
  /** Rises whenever records or entities may have changed, so that queries run again. */
  revision = $state(0);
  /** The screen is cleared at once, though the engine may take a while to answer. */
  locking = $state(false);
  /** A failure that belongs to no one control. */
  trouble = $state<string | null>(null);

  /** By path, where the user was in each workspace that locked, or whose engine stopped. */
  readonly #savedPlaces = new SvelteMap<string, Place>();
  /** Opening a workspace can take minutes. If the screen locks meanwhile, the workspace locks once it is open. */
  #screenLockedSinceOpening = false;

  /** Whether anything of a workspace may be shown. */
  readonly unlocked = $derived(Boolean(this.status?.open) && !this.locking);
  readonly corpus: Corpus | undefined = $derived(
    this.corpusNamed(this.place.corpus) ?? this.corpusNamed(this.place.previousCorpus) ?? this.corpora[0],
  );

  readonly #systemIsDark = new MediaQuery('prefers-color-scheme: dark');
  readonly theme = $derived.by(() => {
    if (this.preferences.theme !== 'system') return this.preferences.theme;
    return this.#systemIsDark.current ? 'dark' : 'light';
  });

  constructor(bridge: Bridge) {
    this.bridge = bridge;
    this.dialogs = new Dialogs(bridge.picker);
    bridge.listen((event) => this.#receive(event));
  }

  async call<Name extends CallName>(name: Name, input: CallInput<Name>): Promise<CallOutput<Name>> {
    if (/^workspace\.(open|create|restore)$/.test(name)) this.#screenLockedSinceOpening = false;
    // Reactive proxies cannot be cloned across the bridge.
    const plain = JSON.parse(JSON.stringify(input));
    const outcome = await this.bridge.call(name, plain);
    // Asked here, so that no screen that saves a file can forget to ask before replacing one.
    const output = plain.request ?? plain;
    if (outcome.ok || outcome.error.code !== 'already-exists' || !output.out) return unwrap(outcome);
    if (!(await this.dialogs.askToReplace(outcome.error.message)))
      throw new Error(`${output.out} was kept, and nothing was saved. Choose another name.`);
    output.overwrite = true;
    return unwrap(await this.bridge.call(name, plain));
  }

  /** Makes a call that changes the workspace, and then brings every screen up to date. */
  async change<Name extends CallName>(name: Name, input: CallInput<Name>): Promise<void> {
    await this.call(name, input);
    await this.refresh();
  }

  /** As in the engine, letter case does not matter. */
  corpusNamed(wanted: string | null): Corpus | undefined {
    const named = ({ name }: Corpus): boolean => name.toLowerCase() === wanted?.toLowerCase();
    return this.corpora.find(({ name }) => name === wanted) ?? this.corpora.find(named);
  }

  async start(): Promise<void> {
    try {
      this.preferences = await this.call('preferences.get', {});
      await this.enter(await this.call('workspace.status', {}));
    } catch (error) {
      this.trouble = messageOf(error);
    }
  }

  /** Shows the workspace that has just been opened, or forgets the one just closed. */
  async enter(status: WorkspaceStatus): Promise<void> {
    if (status.open) {
      this.jobs = await this.call('jobs.list', {});
      await this.#loadLists();
      this.trouble = null;
    }
    this.dialogs.close();
    this.status = status;
    this.place = this.#savedPlaces.get(status.open?.path ?? '') ?? new Place();
    if (status.open) {
      this.#savedPlaces.delete(status.open.path);
      if (this.#screenLockedSinceOpening) void this.lock();
      return this.outbox.flush().then(() => this.refresh());
    }
    this.corpora = [];
    this.models = [];
    this.embeddings = [];
    this.experiments = [];
    this.vocabularies = [];
    this.jobs = [];
  }

  async closeWorkspace(): Promise<void> {
    await this.outbox.flush();
    await this.enter(await this.call('workspace.close', {}));
  }

  /** An edit that cannot be saved first waits in the outbox for the unlocking. */
  async lock(): Promise<void> {
    if (!this.status?.open?.encrypted || this.locking) return;
    this.#keepPlace(this.status.open.path);
    this.locking = true;
    this.dialogs.close();
    try {
      await this.outbox.flush();
      await this.enter(await this.call('workspace.lock', {}));
      this.trouble = null;
    } catch (error) {
      this.trouble = messageOf(error);
    } finally {
      this.locking = false;
    }
  }

  #keepPlace(path: string): void {
    this.place.help = null;
    this.#savedPlaces.set(path, this.place);
  }

  /** Asking for records again runs every query on screen, so it is done only when they may have changed. */
  async refresh({ records = true } = {}): Promise<void> {
    try {
      await this.#loadLists();
      if (records) this.revision++;
    } catch (error) {
      if (this.status?.open) this.trouble = messageOf(error);
    }
  }

  /** Opens the user guide at the section for what is on screen. */
  openHelp(): void {
    const { place, dialogs } = this;
    const screen = place.screen === 'records' && place.annotating ? 'editor' : place.screen;
    place.openHelp(topicFor(this.unlocked ? screen : 'welcome'), Boolean(dialogs.open ?? dialogs.picking));
  }

  async startJob(request: JobInput): Promise<Job> {
    const job = await this.call('jobs.start', { request });
    if (!this.jobs.some(({ id }) => id === job.id)) this.jobs = [job, ...this.jobs];
    return job;
  }

  async #loadLists(): Promise<void> {
    [this.corpora, this.models, this.embeddings, this.experiments, this.vocabularies] = await Promise.all([
      this.call('corpora.list', {}),
      this.call('models.list', {}),
      this.call('embeddings.list', {}),
      this.call('experiments.list', {}),
      this.call('vocabularies.list', {}),
    ]);
  }

  #takeJobs(jobs: Job[]): void {
    const before = Object.fromEntries(this.jobs.map(({ id, status }) => [id, status]));
    const ended = jobs.filter((job) => !isActive(job) && before[job.id] !== job.status);
    this.jobs = jobs;
    if (!this.status?.open) return;
    if (ended.length === 0) return void this.#followExperiments(jobs);
    const records = ended.some((job) => presentationOf(job).changesRecords || trainsDraft(job));
    void this.refresh({ records });
  }

  /** An experiment saves results, embeddings and models long before its job ends. */
  async #followExperiments(jobs: Job[]): Promise<void> {
    if (!jobs.some((job) => job.kind === 'experiment' && job.status === 'running')) return;
    const latest = await this.call('experiments.list', {}).catch(() => this.experiments);
    if (JSON.stringify(latest) !== JSON.stringify(this.experiments)) await this.refresh({ records: false });
  }

  #receive(event: HostEvent): void {
    if (event.event === 'jobs') {
      this.#takeJobs(event.jobs);
    } else if (event.event === 'screen-locked') {
      this.#screenLockedSinceOpening = true;
      void this.lock();
    } else if (event.event === 'help') {
      this.openHelp();
    } else if (event.event === 'engine-stopped' && this.status) {
      this.#loseWorkspace(this.status, 'Chartmark’s engine stopped unexpectedly.');
    } else if (event.event === 'key-changed' && this.status) {
      this.#loseWorkspace(this.status, 'Another program has changed the passphrase or recovery key.');
    }
  }

  #loseWorkspace(status: WorkspaceStatus, why: string): void {
    const held = status.open ?? (status.recent?.working ? status.recent : null);
    if (!held) return;
    const { path, encrypted } = held;
    if (status.open) this.#keepPlace(path);
    void this.enter({ ...status, open: null, recent: { path, encrypted } });
    this.trouble = `${why} Open the workspace again: what was saved is still there, and jobs can be resumed.`;
  }
}

export const [getApp, setApp] = createContext<App>();
