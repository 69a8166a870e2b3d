<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { Dialog } from 'bits-ui';
  import type { Snippet } from 'svelte';
  import { scrollsByKeys } from '../../common/focus.ts';
  import { getApp } from '../../state/app.svelte.ts';

  interface Props {
    title: string;
    description?: string;
    wide?: boolean;
    /** By default it closes the window's open dialog. */
    onclose?: () => void;
    onsubmit?: () => void;
    children: Snippet;
    /** By default, a Done button. */
    footer?: Snippet;
  }
  const { dialogs } = getApp();
  const close = (): void => dialogs.close();
  let { title, description, wide, onclose = close, onsubmit = onclose, children, footer }: Props = $props();
  let form = $state<HTMLFormElement>();

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    onsubmit();
  }

  function focusFirstControl(event: Event): void {
    event.preventDefault();
    const first = form?.querySelector<HTMLElement>('[data-focus-first]');
    (
      first ?? form?.querySelector<HTMLElement>(':is(.body, .foot) :is(input, select, button):enabled')
    )?.focus();
  }

  /** An invalid field in a closed section cannot show its message, so the section is opened. */
  function unfold({ target }: Event): void {
    (target as HTMLElement).closest('details')?.setAttribute('open', '');
  }
</script>

<!-- It stays open until it is taken down, since `onclose` may only go back a step. -->
<Dialog.Root bind:open={() => true, onclose}>
  <Dialog.Portal>
    <div class="backdrop">
      <Dialog.Content
        preventScroll={false}
        interactOutsideBehavior="ignore"
        onOpenAutoFocus={focusFirstControl}
      >
        {#snippet child({ props })}
          <div {...props} class={['dialog', { wide }]}>
            <form bind:this={form} autocomplete="off" onsubmit={submit} oninvalidcapture={unfold}>
              <div class="head break">
                <div class="grow">
                  <Dialog.Title>
                    {#snippet child({ props })}<h2 {...props}>{title}</h2>{/snippet}
                  </Dialog.Title>
                  {#if description}<Dialog.Description class="muted">{description}</Dialog.Description>{/if}
                </div>
                <!-- Escape does the same. It is no tab stop, or it would get the focus whenever a control disappears. -->
                <button type="button" class="icon" aria-label="Close dialog" tabindex="-1" onclick={onclose}>
                  <X size={16} />
                </button>
              </div>
              <div class="body stack" {@attach scrollsByKeys}>{@render children()}</div>
              <div class="foot row wrap">
                {#if footer}{@render footer()}{:else}<button class="primary">Done</button>{/if}
              </div>
            </form>
          </div>
        {/snippet}
      </Dialog.Content>
    </div>
  </Dialog.Portal>
</Dialog.Root>

<style>
  .backdrop {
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
  .head {
    display: flex;
    gap: 8px;
    padding: 16px 14px 10px 20px;
  }
  .body {
    padding: 4px 20px 20px;
    overflow-y: auto;
    outline-offset: -2px;
  }
  .foot {
    justify-content: end;
    padding: 12px 20px;
    border-top: 1px solid var(--line);
  }
  .foot :global(.notice) {
    width: 100%;
  }
</style>
