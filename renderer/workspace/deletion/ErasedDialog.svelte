<script lang="ts">
  import type { Erasure } from '../../../electron/contract/safekeeping/deletion.ts';
  import { plural } from '../../common/words.ts';
  import Modal from '../../components/dialogs/Modal.svelte';
  import Remains from './Remains.svelte';

  let { erasure }: { erasure: Erasure } = $props();
</script>

<Modal title="{plural(erasure.documents, 'record')} deleted"><Remains {erasure} /></Modal>
