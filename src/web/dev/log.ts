// What the game prints with `console`, by tick. It reaches the browser's own console too.
import { card, element, setText } from '../dom.ts';
import { preview } from './fields.ts';

const MOST_LINES = 200;
const LONGEST_LINE = 500;
const METHODS = ['log', 'info', 'debug', 'warn', 'error'] as const;

export class LogCard {
  private readonly text = element('pre', { class: 'log', tabindex: '0' });
  readonly element: HTMLElement;
  private lines: { readonly tick: number; readonly text: string }[] = [];
  private hasChanged = true;

  constructor(
    heading: string,
    private readonly tickNow: () => number,
  ) {
    this.element = card(heading, this.text);
    for (const method of METHODS) {
      const print = console[method];
      console[method] = (...values: unknown[]): void => {
        this.add(values.map((value) => (typeof value === 'string' ? value : preview(value))).join(' '));
        print(...values);
      };
    }
  }

  /** For a new version of the game, which prints all of its run again. */
  clear(): void {
    this.lines = [];
    this.hasChanged = true;
  }

  refresh(): void {
    if (!this.hasChanged) return;
    this.hasChanged = false;
    const { text } = this;
    const isAtEnd = text.scrollTop + text.clientHeight >= text.scrollHeight - 2;
    this.element.hidden = this.lines.length === 0;
    setText(text, this.lines.map((line) => `${line.tick}\t${line.text}`).join('\n'));
    if (isAtEnd) text.scrollTop = text.scrollHeight;
  }

  /** A rewind runs ticks again and the meter draws a frame many times, so later ticks go and a tick has no line twice. */
  private add(printed: string): void {
    const [tick, text] = [this.tickNow(), printed.slice(0, LONGEST_LINE)];
    const kept = this.lines.filter((line) => line.tick <= tick);
    if (!kept.some((line) => line.tick === tick && line.text === text)) kept.push({ tick, text });
    this.lines = kept.slice(-MOST_LINES);
    this.hasChanged = true;
  }
}
