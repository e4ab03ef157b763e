import type { ReadonlyPartialJSONObject } from '@lumino/coreutils';

import { call } from '../api';
import { button, element, fill, isInView, problem, remark } from '../dom';
import { leave } from '../keyboard';
import type { Lab, PageContent } from '../pages';
import { recall, remember } from '../tab-storage';
import { counted } from '../wording';
import { Attention } from './attention';
import { type Choice, isSameQuestion, type Opened } from './calls';
import { hasCourseFiles } from './controls';
import { type Change, Outbox } from './outbox';
import { Chooser } from './question-chooser';
import { QuestionView, type Host } from './question-view';

const CATCH_UP_MS = 2500;
const TYPING = 'textarea, select, input:not([type=checkbox])';
const PRESSABLE = 'button, summary, a';

/** Marking by question. */
export class MarkingPage implements PageContent, Host {
  readonly node: HTMLElement;
  private readonly chooser = new Chooser((choice) => void this.choose(choice));
  private readonly attention: Attention;
  private readonly trouble = element('div');
  private readonly news = element('div', { class: 'fm-news', role: 'alert' });
  private readonly body = element('div');
  private readonly finished = element('div', { role: 'status' });
  private readonly outbox = new Outbox(this);
  private view: QuestionView | null = null;
  private openings = 0;
  private isCatchingUp = false;
  private timer = 0;
  private outdated = '';

  constructor({ app }: Lab) {
    this.attention = new Attention({
      answer: (choice) => void this.choose(choice),
      student: (student) => void app.commands.execute('fairmark:course', { student }),
    });
    const { chooser, attention, trouble, body, finished, news } = this;
    const parts = [chooser.node, attention.node, trouble, body, finished, news];
    this.node = element('div', { class: 'fm-marking' }, ...parts);
    // After a click, Enter is for the next answer, and not for the same button again.
    body.addEventListener('click', ({ detail }) => {
      if (detail && document.activeElement?.matches('button')) leave(this.node);
    });
  }

  refresh(): void {
    this.node.closest<HTMLElement>('.fm-page')?.addEventListener('keydown', this.onKey);
    if (!this.openings) void this.choose(recall<Choice>('place') ?? {});
    this.timer ||= window.setInterval(() => void this.tick(), CATCH_UP_MS);
  }

  go({ assignment }: ReadonlyPartialJSONObject): void {
    if (assignment) void this.choose({ assignment: String(assignment) });
  }

  changed(): void {
    this.showSaving();
    if (!this.view) return;
    const { session } = this.view;
    const { answers, question } = session.queue;
    const left = answers.filter((answer) => session.lacksMark(answer)).length;
    const asked = answers.flatMap((a) => session.requestsOf(a)).filter((r) => !r.replied).length;
    const { assignment } = question;
    remember('place', { assignment, question, handle: session.current[0].handle });
    this.view.draw();
    this.chooser.showProgress(answers.length - left, answers.length, asked);
    if (left || asked) fill(this.finished);
    else if (!this.finished.firstChild) fill(this.finished, allMarked());
  }

  progressed(): void {
    this.showSaving();
    void this.catchUp();
  }

  tell(news: string, about?: { request: Change['request']; handles: string[] }): void {
    const words = about ? `${counted(about.handles.length, 'answer')}: ${news}` : news;
    const dismiss = () => {
      leave(this.node);
      notice.remove();
    };
    const show = () => {
      leave(this.node);
      const { question } = about!.request;
      void this.choose({ assignment: question.assignment, question, handle: about!.handles[0] });
    };
    const actions = [!!about && button('Show', show), button('Dismiss', dismiss)];
    const row = [element('span', { class: 'fm-grow' }, words), ...actions];
    const notice = element('div', { class: 'fm-notice fm-warning fm-buttons' }, ...row);
    [...this.news.children].find((old) => !about && old.isEqualNode(notice))?.remove();
    this.news.append(notice);
  }

  failed(error?: unknown): void {
    const notice = error ? problem(error) : null;
    if (notice?.textContent !== this.trouble.textContent) fill(this.trouble, notice);
  }

  private readonly onKey = (event: KeyboardEvent) => {
    const target = event.target as Element;
    const isTheirs = target.matches(TYPING) || (event.key === 'Enter' && target.matches(PRESSABLE));
    if (!(isTheirs || event.ctrlKey || event.metaKey || event.altKey)) this.view?.press(event);
  };

  private async choose(choice: Choice): Promise<void> {
    const opening = ++this.openings;
    if (this.body.contains(document.activeElement)) leave(this.node); // saves what is typed
    this.view = null;
    fill(this.finished);
    fill(this.body, remark('Reading the answers…'));
    await this.outbox.flush();
    const opened = await call('marking/open', choice).catch((error) => this.failed(error));
    if (opening !== this.openings) return;
    fill(this.body);
    if (!opened) return;
    if (this.node.contains(document.activeElement)) leave(this.node);
    this.show(opened, choice.handle);
  }

  private show(opened: Opened, handle?: string): void {
    const queue = opened.queue?.answers.length ? opened.queue : null;
    this.failed();
    this.chooser.show(opened);
    this.attention.show(opened.assignment ?? '', opened.attention);
    if (queue && this.view && isSameQuestion(queue.question, this.view.session.queue.question)) {
      this.view.renew(queue);
    } else {
      this.outbox.sendDraft();
      this.view = queue && new QuestionView(queue, this.outbox, this);
      const { session } = this.view ?? {};
      const place = session?.batches.findIndex((batch) => batch.some((a) => a.handle === handle));
      if (session && place! >= 0) session.moveTo(place!);
      fill(this.body, this.view?.node ?? element('p', {}, nothingToMark(opened.assignment)));
    }
    this.outdated = this.outdatedMarks();
    this.changed();
  }

  private outdatedMarks(): string {
    const marks = Object.entries(this.view?.session.queue.state.marks ?? {});
    return marks.flatMap(([handle, mark]) => (mark.outdated ? handle : [])).join();
  }

  private async tick(): Promise<void> {
    await this.outbox.flush();
    if (isInView(this.node)) await this.catchUp();
    if (this.node.isConnected || !this.outbox.isEmpty) return;
    window.clearInterval(this.timer);
  }

  private async catchUp(): Promise<void> {
    const { view } = this;
    if (!view || this.isCatchingUp || !this.outbox.isEmpty) return;
    this.isCatchingUp = true;
    try {
      if (!(await view.session.catchUp())) await this.readAgain(view);
      view.prefetch();
      if (hasCourseFiles() && this.outbox.isEmpty && this.outdated !== this.outdatedMarks()) {
        this.outdated = this.outdatedMarks();
        await this.attention.load();
      }
      this.failed();
    } catch (error) {
      this.failed(error);
    }
    this.isCatchingUp = false;
    // A change was saved meanwhile, and its score is still to come.
    if (view === this.view && !view.session.queue.state.stamp && !this.trouble.firstChild) {
      await this.catchUp();
    }
  }

  private async readAgain(view: QuestionView): Promise<void> {
    const { question } = view.session.queue;
    const opened = await call('marking/open', { assignment: question.assignment, question });
    if (view === this.view) this.show(opened);
  }

  private showSaving(): void {
    const { status, trouble } = this.outbox;
    this.chooser.saving.textContent = status;
    if (trouble) this.failed(`Your last changes wait to be saved: keep this tab open. ${trouble}`);
  }
}

function allMarked(): HTMLElement {
  const next = hasCourseFiles() ? ' Return the feedback from the Course page.' : '';
  const words = element('p', {}, `Every answer to this question is marked.${next}`);
  return element('div', { class: 'fm-notice fm-right' }, words);
}

function nothingToMark(assignment: string | null): string {
  return assignment
    ? `No graded work in ${assignment} has an answer for a person to mark.`
    : 'Nothing is graded yet. Press Reload once it is.';
}
