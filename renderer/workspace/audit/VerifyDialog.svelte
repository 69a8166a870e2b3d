<script lang="ts">
  import { count } from '../../common/words.ts';
  import Facts from '../../components/Facts.svelte';
  import Modal from '../../components/dialogs/Modal.svelte';
  import Notice from '../../components/Notice.svelte';
  import { getApp } from '../../state/app.svelte.ts';
  import { Query } from '../../state/query.svelte.ts';

  const { dialogs } = getApp();
  let earlier = $state<string>();
  const verdict = new Query('audit.verify', () => ({ earlier }), { lasting: true });

  async function compare(): Promise<void> {
    earlier = (await dialogs.pick({ mode: 'file', title: 'Choose an export in JSON Lines' }))[0] ?? earlier;
  }
</script>

<Modal title="Verify the audit log">
  {#if verdict.loading}<progress aria-label="Verifying"></progress>{/if}
  <Notice text={verdict.error ?? verdict.value?.problem} />
  {#if verdict.value?.problem === null}
    <Notice
      kind="info"
      text="The chain is whole: each entry follows from the one before it.{earlier
        ? ` It still begins with the entries of ${earlier}.`
        : ''}"
    />
    <Facts facts={{ Entries: count(verdict.value.entries), 'Last hash': verdict.value.lastHash }} />
  {/if}
  <p class="muted">
    Someone with the passphrase could rewrite the whole chain. Only an earlier export, kept elsewhere, shows
    that.
  </p>
  {#snippet footer()}
    <button type="button" onclick={compare}>Compare with an export…</button>
    <button class="primary" data-focus-first>Done</button>
  {/snippet}
</Modal>
