<script lang="ts">
  import type { Erasure } from '../../electron/contract/safekeeping/deletion.ts';
  import { plural } from '../common/words.ts';
  import Modal from '../components/Modal.svelte';
  import { getApp } from '../state/app.svelte.ts';
  import Remains from './Remains.svelte';

  let { erasure }: { erasure: Erasure } = $props();
  const { dialogs } = getApp();
</script>

<Modal title="{plural(erasure.documents, 'record')} deleted" onclose={() => dialogs.close()}>
  <Remains {erasure} />
  {#snippet footer()}<button class="primary">Done</button>{/snippet}
</Modal>
