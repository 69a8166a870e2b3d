import { messageOf } from '../common/words.ts';

/** Something that the user set off: whether it is still running, and why it failed. */
export class Action {
  busy = $state(false);
  error = $state<string | null>(null);

  async run(work: () => Promise<unknown>): Promise<void> {
    if (this.busy) return;
    this.busy = true;
    this.error = null;
    try {
      await work();
    } catch (error) {
      this.error = messageOf(error);
    } finally {
      this.busy = false;
    }
  }
}
