<script lang="ts">
  import FileText from '@lucide/svelte/icons/file-text';
  import Folder from '@lucide/svelte/icons/folder';
  import { plural } from '../../common/words.ts';
  import { getApp } from '../../state/app.svelte.ts';
  import RemoveButton from '../RemoveButton.svelte';

  const LISTED = 4;

  let { paths = $bindable(), filesOnly }: { paths: string[]; filesOnly?: boolean } = $props();
  const app = getApp();

  function add(more: string[]): void {
    paths = [...new Set([...paths, ...more])];
  }

  async function pick(mode: 'folder' | 'files'): Promise<void> {
    add(await app.dialogs.pick({ mode, title: mode === 'folder' ? 'Choose a folder' : 'Choose files' }));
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
    <button type="button" onclick={() => pick('files')}><FileText size={15} />Choose files…</button>
    <span class="muted">or drop them here</span>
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
