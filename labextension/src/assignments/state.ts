/** Where the student stands with each assignment. Every screen shows this, and follows it. */

import { Signal } from '@lumino/signaling';

import { type Assignment, call } from '../api';
import { isInView } from '../dom';

interface State {
  readonly student: string;
  /** As they were last known, even when there is a `problem`. */
  readonly assignments: Assignment[];
  readonly problem: unknown;
}

export let state: State = { student: '', assignments: [], problem: null };
export const refreshed = new Signal<object, void>({});

let latest: Promise<void> = Promise.resolve();
let answeredAt = 0; // Infinity while a reply is awaited, so that looks do not pile up

export const named = (name: string): Assignment | undefined =>
  state.assignments.find((assignment) => assignment.name === name);

/** Asks again. Replies are taken in the order of asking, so an old one never wins. */
export function refresh(): Promise<void> {
  return (latest = latest.then(async () => {
    answeredAt = Infinity;
    state = await call('assignments/overview', {}).then(
      (overview) => ({ ...overview, problem: null }),
      (problem) => ({ ...state, problem }),
    );
    answeredAt = Date.now();
    refreshed.emit();
  }));
}

/** Calls `draw` on each refresh, and refreshes while `node` is in view, until it is removed. */
export function follow(node: HTMLElement, everySeconds: number, draw: () => void): void {
  const removed = new AbortController();
  const onRefreshed = () => (node.isConnected ? draw() : removed.abort());
  const lookAfter = (seconds: number) => () => {
    if (!node.isConnected) removed.abort();
    else if (isInView(node) && Date.now() - answeredAt >= seconds * 1000) void refresh();
  };
  const timer = setInterval(lookAfter(everySeconds), 1000);
  const { signal } = removed;
  refreshed.connect(onRefreshed);
  window.addEventListener('focus', lookAfter(1), { signal });
  window.addEventListener('online', lookAfter(0), { signal });
  signal.addEventListener('abort', () => {
    clearInterval(timer);
    refreshed.disconnect(onRefreshed);
  });
}
