import { ServerConnection } from '@jupyterlab/services';

import { call } from '../api';
import { messageOf } from '../dom';
import { recall, remember } from '../tab-storage';
import type { MarkingCalls } from './calls';

type Path = `marking/${'mark' | 'item' | 'direction' | 'reply'}`;
export type Change = {
  [P in Path]: { path: P; request: MarkingCalls[P][0]; typed?: string };
}[Path];

interface Listener {
  progressed(): void;
  tell(news: string, about?: { request: Change['request']; handles: string[] }): void;
}

/**
 * Sends changes one at a time, in order. One that does not get through waits for another try.
 * The tab's storage holds them, and what is still being typed, so that they outlive a reload.
 */
export class Outbox {
  /** Why the first change is still waiting. */
  trouble = '';
  private readonly changes = recall<Change[]>('outbox') ?? [];
  private draft: Change | null = null;
  private sending: Promise<void> | null = null;

  constructor(private readonly listener: Listener) {
    window.addEventListener('beforeunload', (event) => {
      if (!this.isEmpty || this.draft) event.preventDefault();
    });
  }

  get isEmpty(): boolean {
    return !this.changes.length;
  }

  get status(): string {
    if (!this.isEmpty) return this.trouble ? 'Not saved' : 'Saving…';
    return this.draft ? 'Enter saves it' : 'Saved';
  }

  add(change: Change): void {
    this.changes.push(change);
    this.store();
    void this.flush();
  }

  /** Holds the change that is being typed. It is sent only if the field goes before it is done. */
  setDraft(draft: Change | null): void {
    this.draft = draft;
    this.store();
  }

  sendDraft(): void {
    const { draft } = this;
    this.draft = null;
    if (draft) this.add(draft);
  }

  flush(): Promise<void> {
    if (this.isEmpty) return Promise.resolve();
    return (this.sending ??= this.sendAll());
  }

  private store(): void {
    remember('outbox', [...this.changes, ...(this.draft ? [this.draft] : [])]);
  }

  private async sendAll(): Promise<void> {
    for (let change; (change = this.changes[0]);) {
      this.trouble = await this.attempt(change);
      if (this.trouble) break;
      this.changes.shift();
      this.store();
    }
    this.sending = null;
    this.listener.progressed();
  }

  private async attempt({ path, request, typed }: Change): Promise<string> {
    try {
      for (const { message, handles } of (await call(path, request)) ?? []) {
        this.listener.tell(message, { request, handles });
      }
    } catch (error) {
      const isFinal =
        error instanceof ServerConnection.ResponseError && error.response.status === 400;
      if (!isFinal) return messageOf(error);
      this.listener.tell(`Not saved. ${messageOf(error)}${typed ? ` You wrote: ${typed}` : ''}`);
    }
    return '';
  }
}
