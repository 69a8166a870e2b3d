<script lang="ts">
  import FileText from '@lucide/svelte/icons/file-text';
  import Folder from '@lucide/svelte/icons/folder';
  import { plural } from '../../common/words.ts';
  import { getApp } from '../../state/app.svelte.ts';
  import RemoveButton from '../RemoveButton.svelte';

  const LISTED = 4;
  const TITLES = { folder: 'Choose a folder', file: 'Choose a file', files: 'Choose files' };

  let {
    paths = $bindable(),
    filesOnly,
    single,
  }: { paths: string[]; filesOnly?: boolean; single?: boolean } = $props();
  const app = getApp();
  const fileMode = $derived(single ? 'file' : 'files');

  function add(more: string[]): void {
    paths = single ? [...more, ...paths].slice(0, 1) : [...new Set([...paths, ...more])];
  }

  async function pick(mode: keyof typeof TITLES): Promise<void> {
    add(await app.dialogs.pick({ mode, title: TITLES[mode] }));
  }

  async function drop({ dataTransfer }: DragEvent): Promise<void> {
    add(await app.bridge.pathsOf([...(dataTransfer?.files ?? [])]));
  }
</script>

<svelte:window ondrop={drop} />

<div class="sources stack tight">
  {#each paths.slice(0, LISTED) as path (path)}
    <div class="row">
      <span class="grow break">{path}</span>
      <RemoveButton label="Remove {path}" onclick={() => (paths = paths.filter((other) => other !== path))} />
    </div>
  {/each}
  {#if paths.length > LISTED}<p class="muted">and {plural(paths.length - LISTED, 'other')}</p>{/if}
  <div class="row">
    {#if !filesOnly}
      <button type="button" onclick={() => pick('folder')}><Folder size={15} />Choose a folder…</button>
    {/if}
    <button type="button" onclick={() => pick(fileMode)}><FileText size={15} />{TITLES[fileMode]}…</button>
    <span class="muted">or drop {single ? 'it' : 'them'} here</span>
  </div>
</div>

<style>
  .sources {
    padding: 12px;
    border: 1px dashed var(--field-line);
    border-radius: 8px;
    background: var(--panel);
  }
</style>
