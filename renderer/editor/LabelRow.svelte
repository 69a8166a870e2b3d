<script lang="ts">
  import Merge from '@lucide/svelte/icons/merge';
  import Trash from '@lucide/svelte/icons/trash-2';
  import X from '@lucide/svelte/icons/x';
  import { labelColours, labelKeys, MAX_LABEL_LENGTH } from '../../electron/contract/annotation.ts';
  import type { CallInput } from '../../electron/contract/calls.ts';
  import type { Label } from '../../electron/contract/records.ts';
  import { revertOnEscape } from '../common/escape.ts';
  import { count, plural } from '../common/words.ts';
  import { getApp } from '../state/app.svelte.ts';

  interface Props {
    corpus: string;
    label: Label;
    others: Label[];
    /** Undefined while it is not known. */
    uses: number | undefined;
    attempt: (work: () => Promise<unknown>) => Promise<boolean>;
    ongone: () => void;
  }
  let { corpus, label, others, uses, attempt, ongone }: Props = $props();
  const app = getApp();
  const name = $derived(label.name);
  let typed = $derived(name);
  let asking = $derived<'merge' | 'delete' | undefined>(void name);
  let into = $state('');
  const annotations = $derived(uses === undefined ? 'annotations' : plural(uses, 'annotation'));

  function change(what: Omit<CallInput<'labels.change'>, 'corpus' | 'name'>): Promise<boolean> {
    return attempt(() => app.call('labels.change', { corpus, name, ...what }));
  }

  async function rename(): Promise<void> {
    const newName = typed.trim();
    if (!newName || newName === name || !(await change({ newName }))) typed = name;
  }

  /** A lock, or a look at another program, takes the focus from a name that may be half typed. */
  function renameOnLeaving({ target }: FocusEvent): void {
    if (app.unlocked && document.activeElement !== target) void rename();
  }

  function renameOnEnter(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || event.isComposing) return;
    event.preventDefault();
    void rename();
  }

  async function confirm(): Promise<void> {
    const action = asking;
    const input = { corpus, name, into };
    asking = undefined;
    ongone();
    await attempt(() => app.call(action === 'merge' ? 'labels.merge' : 'labels.delete', input));
  }
</script>

<tr style:--hue={label.hue}>
  <td>
    <input
      aria-label="Name of {name}"
      maxlength={MAX_LABEL_LENGTH}
      bind:value={typed}
      onblur={renameOnLeaving}
      onkeydowncapture={(event) => revertOnEscape(event, typed !== name, () => (typed = name))}
      onkeydown={renameOnEnter}
    />
    {#each label.aliases as alias (alias)}
      <div class="row alias muted small">
        <span class="clip">A model’s “{alias}” is suggested as this</span>
        <button
          type="button"
          class="link"
          aria-label="Stop suggesting {alias} as {name}"
          onclick={() => change({ dropAlias: alias })}
        >
          <X size={13} />
        </button>
      </div>
    {/each}
  </td>
  <td class="narrow">
    <select
      aria-label="Colour of {name}"
      value={label.hue}
      onchange={({ currentTarget }) => change({ hue: Number(currentTarget.value) })}
    >
      {#each Object.entries(labelColours) as [colour, hue] (hue)}<option value={hue}>{colour}</option>{/each}
    </select>
  </td>
  <td class="narrow">
    <select
      aria-label="Key of {name}"
      value={label.key ?? ''}
      onchange={({ currentTarget }) => change({ key: currentTarget.value || null })}
    >
      <option value="">None</option>
      {#each labelKeys.toSorted() as key (key)}<option value={key}>{key.toUpperCase()}</option>{/each}
    </select>
  </td>
  <td class="narrow number">{uses === undefined ? '' : count(uses)}</td>
  <td class="narrow">
    <div class="row">
      <button
        type="button"
        class="quiet"
        aria-label="Merge {name}"
        disabled={others.length === 0}
        onclick={() => {
          asking = 'merge';
          into = others[0].name;
        }}
      >
        <Merge size={15} />Merge…
      </button>
      <button
        type="button"
        class="icon"
        aria-label="Delete {name}"
        title="Delete"
        onclick={() => (asking = 'delete')}
      >
        <Trash size={15} />
      </button>
    </div>
  </td>
</tr>
{#if asking}
  <tr class="question">
    <td colspan="5">
      <div class="row wrap">
        {#if asking === 'merge'}
          <span>Give its {annotations} to</span>
          <select aria-label="Merge into" bind:value={into}>
            {#each others as other (other.name)}<option>{other.name}</option>{/each}
          </select>
          <span class="grow">This cannot be undone.</span>
        {:else}
          <span class="grow">Delete “{name}” and its {annotations}? This cannot be undone.</span>
        {/if}
        <button type="button" onclick={() => (asking = undefined)}>Cancel</button>
        <button type="button" class="danger" onclick={confirm}>
          {asking === 'merge' ? 'Merge labels' : 'Delete label'}
        </button>
      </div>
    </td>
  </tr>
{/if}

<style>
  td {
    vertical-align: baseline;
  }
  td input[aria-label] {
    width: 100%;
    border-color: hsl(var(--hue) var(--label-line));
    background: hsl(var(--hue) var(--label-ground));
    color: hsl(var(--hue) var(--label-text));
    font-weight: 600;
  }
  .narrow {
    width: 1px;
  }
  .narrow :is(select, .row) {
    min-width: max-content;
  }
  .alias button {
    min-width: 24px;
    min-height: 24px;
  }
  .alias {
    padding-top: 2px;
  }
  .question {
    background: var(--warning-ground);
  }
</style>
