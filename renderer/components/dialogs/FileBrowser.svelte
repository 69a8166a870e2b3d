<!-- Stands in for the system's file dialog when the window runs in a browser. -->
<script lang="ts" module>
  let lastFolder: string | undefined;
</script>

<script lang="ts">
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import FileText from '@lucide/svelte/icons/file-text';
  import Folder from '@lucide/svelte/icons/folder';
  import Square from '@lucide/svelte/icons/square';
  import SquareCheck from '@lucide/svelte/icons/square-check';
  import { onMount, tick } from 'svelte';
  import type { DrawnPicker, FolderListing, PickRequest } from '../../../electron/contract/bridge.ts';
  import ListBox from '../ListBox.svelte';
  import Modal from './Modal.svelte';
  import Notice from '../Notice.svelte';
  import TextField from '../fields/TextField.svelte';

  type Entry = FolderListing['entries'][number];

  let {
    picker,
    request,
    answer,
  }: { picker: DrawnPicker; request: PickRequest; answer: (paths: string[]) => void } = $props();
  let listing = $state.raw<FolderListing>();
  let selected = $state.raw<Entry>();
  let ticked = $state<string[]>([]);
  let typed = $state('');
  let name = $derived(request.suggestedName ?? '');
  let error = $state<string>();
  let entries: HTMLElement;

  const replaces = $derived(request.mode === 'save' && listing?.entries.some((entry) => entry.name === name));
  const chosen = $derived.by(() => {
    if (!listing) return [];
    if (request.mode === 'folder') return [selected?.folder ? pathOf(selected.name) : listing.path];
    if (request.mode === 'save') return name.trim() ? [pathOf(name.trim())] : [];
    if (ticked.length > 0) return ticked.map(pathOf);
    return selected && !selected.folder ? [pathOf(selected.name)] : [];
  });

  function pathOf(entry: string): string {
    const { path = '', separator = '' } = listing ?? {};
    return path.endsWith(separator) ? path + entry : path + separator + entry;
  }

  async function enter(path?: string): Promise<boolean> {
    const before = typed;
    const outcome = await picker.listFolder(path);
    error = outcome.ok ? undefined : outcome.error.message;
    if (!outcome.ok) return false;
    listing = outcome.value;
    selected = undefined;
    ticked = [];
    lastFolder = outcome.value.path;
    if (typed === before) typed = listing.path;
    return true;
  }

  function select(entry: Entry): void {
    selected = entry;
    if (request.mode === 'save' && !entry.folder) name = entry.name;
  }

  function toggle({ name, folder }: Entry): void {
    if (folder || request.mode !== 'files') return;
    ticked = ticked.includes(name) ? ticked.filter((other) => other !== name) : [...ticked, name];
  }

  /** The list is drawn afresh, and keeps the focus. */
  async function descend(folder: string): Promise<void> {
    await enter(pathOf(folder));
    await tick();
    entries.querySelector<HTMLElement>('[role=listbox]')?.focus();
  }

  function open(entry: Entry): void {
    if (entry.folder) void descend(entry.name);
    else if (request.mode === 'file' || request.mode === 'files') answer([pathOf(entry.name)]);
  }

  async function confirm(): Promise<void> {
    // A folder that was typed but not yet entered is the one that is meant.
    if (typed !== listing?.path && (!(await enter(typed)) || replaces)) return;
    if (chosen.length > 0) answer(chosen);
  }

  function enterTyped(event: KeyboardEvent): void {
    if (event.key !== 'Enter') return;
    event.preventDefault();
    void enter(typed);
  }

  onMount(() => void enter(lastFolder));
</script>

<Modal title={request.title} onclose={() => answer([])} onsubmit={confirm}>
  <div class="row">
    <input class="grow" aria-label="Current folder" bind:value={typed} onkeydown={enterTyped} />
    <button
      type="button"
      data-repeats
      disabled={!listing?.parent}
      onclick={() => enter(listing?.parent ?? undefined)}
    >
      <ArrowUp size={15} />Up
    </button>
  </div>
  <div class="entries pane outlined" bind:this={entries}>
    {#key listing}
      <ListBox
        label="Files and folders"
        rows={listing?.entries ?? []}
        isSelected={(entry) => entry === selected}
        onselect={select}
        onopen={open}
        isTicked={request.mode === 'files' ? ({ name }) => ticked.includes(name) : undefined}
        ontick={toggle}
      >
        {#snippet children(entry)}
          <div class={['row entry', { muted: request.mode === 'folder' && !entry.folder }]}>
            {#if entry.folder}
              <Folder size={15} />
            {:else if request.mode === 'files'}
              <span class="row" aria-hidden="true" onclick={() => toggle(entry)}>
                {#if ticked.includes(entry.name)}<SquareCheck size={15} />{:else}<Square size={15} />{/if}
              </span>
            {:else}
              <FileText size={15} />
            {/if}
            <span class="clip">{entry.name}</span>
          </div>
        {/snippet}
      </ListBox>
    {/key}
  </div>
  {#if request.mode === 'save'}<TextField label="File name" bind:value={name} />{/if}
  <Notice kind="warning" text={replaces ? `${name} is already there.` : null} />
  {#snippet footer()}
    <Notice text={error} />
    <span class="grow muted small">
      Double-click or Enter opens a folder.{request.mode === 'files' ? ' Space ticks a file.' : ''}
    </span>
    <button type="button" onclick={() => answer([])}>Cancel</button>
    <button class="primary" disabled={chosen.length === 0}>Choose</button>
  {/snippet}
</Modal>

<style>
  .entries {
    flex: 0 1 300px;
    height: 300px;
    overflow: hidden;
  }
  .entry {
    padding: 5px 10px;
    user-select: none;
  }
</style>
