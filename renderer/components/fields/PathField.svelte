<script lang="ts">
  import type { PickRequest } from '../../../electron/contract/bridge.ts';
  import { getApp } from '../../state/app.svelte.ts';
  import Field from './Field.svelte';

  let {
    label,
    hint,
    value = $bindable(),
    mode,
    suggestedName,
  }: { label: string; hint?: string; value: string } & Omit<PickRequest, 'title'> = $props();
  const { dialogs } = getApp();
  const fullPath = String.raw`([\/\\]|[A-Za-z]:[\/\\]).*`;

  async function browse(): Promise<void> {
    value = (await dialogs.pick({ mode, title: label, suggestedName }))[0] ?? value;
  }
</script>

<Field {label} {hint}>
  {#snippet children(control)}
    <div class="row">
      <input
        {...control}
        class="grow"
        required
        pattern={fullPath}
        title="A full path, from the top of the disk"
        bind:value
      />
      <button type="button" onclick={browse}>Browse…</button>
    </div>
  {/snippet}
</Field>
