<!-- A corpus's labels. It holds no form and opens no dialog, so it can stand inside either. -->
<script lang="ts">
  import { MAX_LABEL_LENGTH } from '../../electron/contract/annotation.ts';
  import { messageOf } from '../common/words.ts';
  import Notice from '../components/Notice.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import { Query } from '../state/query.svelte.ts';
  import { changeLabels } from './change-labels.ts';
  import LabelRow from './LabelRow.svelte';

  /** The corpus's name. */
  let { corpus }: { corpus: string } = $props();
  const app = getApp();
  const labels = $derived(app.corpusNamed(corpus)?.labels ?? []);
  const uses = new Query('labels.uses', () => ({ corpus }));
  let newName = $state('');
  let error = $state<string | null>(null);
  let field: HTMLInputElement;
  let queue = Promise.resolve(true);

  /** In turn, since leaving a field and pressing a button can be one click. Says whether it worked. */
  function attempt(work: () => Promise<unknown>): Promise<boolean> {
    error = null;
    return (queue = queue
      .then(() => changeLabels(app, work))
      .then(
        () => true,
        (failure) => ((error = messageOf(failure)), false),
      ));
  }

  async function add(): Promise<void> {
    const name = newName.trim();
    field.focus();
    if (!name) return;
    newName = '';
    if (!(await attempt(() => app.call('labels.add', { corpus, name })))) newName ||= name;
  }

  function addOnEnter(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || event.isComposing) return;
    event.preventDefault();
    void add();
  }
</script>

<div class="stack" role="group" aria-label="Labels">
  <div class="row">
    <input
      class="grow"
      aria-label="New label"
      placeholder="A new label, such as drug or dose"
      maxlength={MAX_LABEL_LENGTH}
      bind:this={field}
      bind:value={newName}
      onkeydown={addOnEnter}
    />
    <button type="button" disabled={!newName.trim()} onclick={add}>Add label</button>
  </div>
  <Notice text={error ?? uses.error} />
  {#if labels.length > 0}
    <table>
      <thead>
        <tr>
          <th>Name</th><th>Colour</th><th>Key</th><th class="number">Marked</th><th>
            <span class="unseen">Actions</span>
          </th>
        </tr>
      </thead>
      <tbody>
        {#each labels as label, index (index)}
          <LabelRow
            {corpus}
            {label}
            others={labels.filter((other) => other !== label)}
            uses={uses.value && (uses.value.find((use) => use.label === label.name)?.count ?? 0)}
            {attempt}
            ongone={() => field.focus()}
          />
        {/each}
      </tbody>
    </table>
  {/if}
</div>
