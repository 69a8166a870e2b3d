<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { Dialog } from 'bits-ui';
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    description?: string;
    wide?: boolean;
    onclose: () => void;
    onsubmit?: () => void;
    children: Snippet;
    footer: Snippet;
  }
  let { title, description, wide = false, onclose, onsubmit = onclose, children, footer }: Props = $props();
  let form = $state<HTMLFormElement>();

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    onsubmit();
  }

  function focusFirstControl(event: Event): void {
    event.preventDefault();
    form?.querySelector<HTMLElement>(':is(.body, footer) :is(input, select, button):enabled')?.focus();
  }

  /** A field folded away cannot show what is wrong with it. */
  function unfold({ target }: Event): void {
    (target as HTMLElement).closest('details')?.setAttribute('open', '');
  }
</script>

<Dialog.Root open onOpenChange={onclose}>
  <Dialog.Portal>
    <div class="veil">
      <Dialog.Content
        preventScroll={false}
        interactOutsideBehavior="ignore"
        onOpenAutoFocus={focusFirstControl}
      >
        {#snippet child({ props })}
          <div {...props} class={['dialog', { wide }]}>
            <form bind:this={form} autocomplete="off" onsubmit={submit} oninvalidcapture={unfold}>
              <header>
                <div class="grow">
                  <Dialog.Title>
                    {#snippet child({ props })}<h2 {...props}>{title}</h2>{/snippet}
                  </Dialog.Title>
                  {#if description}<Dialog.Description class="muted">{description}</Dialog.Description>{/if}
                </div>
                <button type="button" class="icon" aria-label="Close dialog" onclick={onclose}>
                  <X size={16} />
                </button>
              </header>
              <div class="body stack">{@render children()}</div>
              <footer>{@render footer()}</footer>
            </form>
          </div>
        {/snippet}
      </Dialog.Content>
    </div>
  </Dialog.Portal>
</Dialog.Root>

<style>
  .veil {
    position: fixed;
    inset: 0;
    z-index: 10;
    display: grid;
    place-items: start center;
    padding-top: 7vh;
    background: rgb(10 16 22 / 0.45);
  }
  .dialog {
    width: min(560px, 94vw);
    border-radius: 10px;
    outline: 0;
    background: var(--surface);
    box-shadow: var(--shadow);
  }
  .wide {
    width: min(820px, 94vw);
  }
  form {
    display: flex;
    flex-direction: column;
    max-height: 88vh;
  }
  header {
    display: flex;
    gap: 8px;
    padding: 16px 14px 10px 20px;
    overflow-wrap: anywhere;
  }
  .body {
    padding: 4px 20px 20px;
    overflow-y: auto;
  }
  footer {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: end;
    gap: 8px;
    padding: 12px 20px;
    border-top: 1px solid var(--line);
  }
  footer :global(.notice) {
    width: 100%;
  }
</style>
