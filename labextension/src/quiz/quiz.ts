import { call, type Card } from '../api';
import { button, buttonRow, element, fill, problem } from '../dom';
import { keepKeys } from '../keyboard';
import type { Typesetter } from '../typesetter';
import { CardView } from './card';
import { progressTable, total } from './progress';

/** A self-check quiz on the practice banks in or near `folder`. */
export class Quiz {
  readonly node = element('section', { class: 'fm-quiz' });
  private readonly picker = element('select', { class: 'fm-field' });
  private readonly review = button('Review', () => this.toggleReview());
  private readonly stage = element('div');
  private readonly summary = element('summary');
  private readonly concepts = element('div');
  private readonly progress = element('details', { class: 'fm-progress' });
  private reviewing = false;
  private draws = 0;
  private hasFailed = false;

  /** With a `topic` the quiz keeps to it; without one the student chooses. */
  constructor(
    private readonly folder: string,
    private topic: string | null,
    private readonly typesetter: Typesetter,
  ) {
    const choice = element('label', { class: 'fm-topic' }, 'Topic', this.picker);
    const title = topic === null ? choice : element('strong', {}, 'Self-check');
    const about = element('span', { class: 'fm-quiet fm-grow' }, 'Practice carries no points.');
    const header = buttonRow(title, about, this.review);
    fill(this.progress, this.summary, this.concepts);
    fill(this.node, header, this.stage, this.progress);
    this.progress.hidden = true;
    this.progress.open = topic === null;
    keepKeys(this.node);
    this.picker.addEventListener('change', () => this.chooseTopic());
    void this.deal(() => this.first(), false);
  }

  /** Catches up with new topics and with practice done elsewhere. The question on show stays. */
  async refresh(): Promise<void> {
    if (this.hasFailed) return this.deal(() => this.first(), false);
    await this.listTopics().catch(() => undefined);
    await this.showProgress();
  }

  private async first(): Promise<Card | null> {
    if (this.topic === null) await this.listTopics();
    return this.draw();
  }

  private async listTopics(): Promise<void> {
    const topics = await call('quiz/topics', { folder: this.folder });
    const choices = topics.map(({ name, title }) => new Option(title || name, name));
    const texts = (options: HTMLOptionElement[]) => options.map((each) => each.outerHTML).join();
    choices.unshift(new Option('All topics', ''));
    if (texts(choices) === texts([...this.picker.options])) return; // its menu may be open
    fill(this.picker, ...choices);
    this.picker.value = this.topic ?? '';
  }

  private draw(after?: string): Promise<Card | null> {
    const { folder, topic, reviewing } = this;
    return call('quiz/draw', { folder, topic, review: reviewing, after });
  }

  private async another(card: string): Promise<Card | null> {
    const { folder, reviewing } = this;
    return (await call('quiz/another', { folder, card, review: reviewing })) ?? this.draw(card);
  }

  private chooseTopic(): void {
    this.topic = this.picker.value || null;
    void this.deal(() => this.draw(), false);
  }

  private toggleReview(): void {
    this.reviewing = !this.reviewing;
    void this.deal(() => this.draw(), true);
  }

  /** Shows the card that `drawing` gives, unless a later one has been asked for. */
  private async deal(drawing: () => Promise<Card | null>, focus: boolean): Promise<void> {
    const turn = ++this.draws;
    this.hasFailed = false;
    const node = await drawing().then(
      (card) => (card ? this.cardView(card).node : nothingToReview()),
      (error) => this.failure(error),
    );
    if (turn !== this.draws) return;
    fill(this.stage, node);
    if (focus) node.focus();
    await this.showProgress();
  }

  private cardView(card: Card): CardView {
    const { folder, typesetter } = this;
    return new CardView(card, {
      folder,
      typesetter,
      onJudged: () => void this.showProgress(),
      onAnother: () => this.deal(() => this.another(card.id), true),
      onNext: () => this.deal(() => this.draw(card.id), true),
    });
  }

  private failure(error: unknown): HTMLElement {
    this.hasFailed = true;
    const retry = button('Try again', () => this.deal(() => this.first(), true));
    return element('div', { tabindex: '-1' }, problem(error), retry);
  }

  private async showProgress(): Promise<void> {
    const { folder, topic } = this;
    const concepts = await call('quiz/progress', { folder, topic }).catch(() => []);
    if (topic !== this.topic) return;
    const [mastered, questions] = [total(concepts, 'mastered'), total(concepts, 'questions')];
    this.progress.hidden = concepts.length === 0;
    this.summary.textContent = `Your progress: ${mastered} of ${questions} mastered`;
    this.review.textContent = `Review mistakes (${total(concepts, 'to_review')})`;
    this.review.ariaPressed = String(this.reviewing);
    fill(this.concepts, progressTable(concepts));
  }
}

function nothingToReview(): HTMLElement {
  const words = 'Nothing is left to review. Turn off Review mistakes to go on practising.';
  return element('p', { class: 'fm-notice fm-right', role: 'status', tabindex: '-1' }, words);
}
