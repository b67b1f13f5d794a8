// How the game would fare on an Uno: its memory, and the time that its frames take on the display's bus.
import { TICKS_PER_SECOND } from '../../runtime/tick-clock.ts';
import { card, element, hint, setText } from '../dom.ts';
import { type BusTime, TIMED_FRAMES } from './bus-timer.ts';
import type { DevState, Gauge } from './protocol.ts';

const TICK_MILLISECONDS = 1000 / TICKS_PER_SECOND;
/** A little more than a whole screen takes. */
const CHART_MILLISECONDS = 25;

export class Meter {
  readonly element: HTMLElement;
  private readonly gauges = element('div', { class: 'gauges' });
  private readonly busNow = element('span', { class: 'figure' });
  private readonly busWorst = hint('');
  private readonly bars = Array.from({ length: TIMED_FRAMES }, () => element('i'));
  private readonly bus: HTMLElement;

  constructor() {
    const chart = element('div', { class: 'chart', 'aria-hidden': 'true' }, ...this.bars);
    chart.style.setProperty('--tick', heightOf(TICK_MILLISECONDS));
    const caption = element('div', { class: 'gauge' }, element('span', {}, 'Bus at 400 kHz'), this.busNow);
    this.bus = element('div', { class: 'bus', hidden: true }, caption, chart, this.busWorst);
    this.element = card('On an Uno', this.gauges, this.bus);
  }

  showFit({ fit, isChecking, buildProblems }: DevState): void {
    const note = fit?.note ?? (fit ? undefined : isChecking ? 'Compiling…' : 'Memory shows when the game compiles.');
    this.gauges.replaceChildren(...(fit?.gauges.map(gaugeRow) ?? []), note ? hint(note) : '');
    this.gauges.classList.toggle('stale', isChecking || buildProblems.length > 0);
  }

  showBus(times: readonly BusTime[]): void {
    const last = times.at(-1);
    this.bus.hidden = !last;
    setText(this.busNow, last ? `${last.milliseconds.toFixed(1)} ms, ${format(last.bytes)} B` : '');
    this.bars.forEach((bar, index) => {
      const milliseconds = times.at(index - TIMED_FRAMES)?.milliseconds ?? 0;
      bar.style.height = heightOf(milliseconds);
      bar.classList.toggle('over', milliseconds > TICK_MILLISECONDS);
    });
    const worst = Math.max(0, ...times.map(({ milliseconds }) => milliseconds));
    setText(this.busWorst, `Slowest in 2 s: ${worst.toFixed(1)} ms. A tick lasts ${TICK_MILLISECONDS.toFixed(1)} ms.`);
  }
}

function gaugeRow({ label, bytes, limit }: Gauge): HTMLElement {
  const figure = limit === undefined ? `${format(bytes)} B` : `${format(bytes)} of ${format(limit)} B`;
  return element(
    'div',
    { class: limit !== undefined && bytes > limit ? 'gauge over' : 'gauge' },
    element('span', {}, label),
    element('span', { class: 'figure' }, figure),
    limit !== undefined && element('progress', { max: limit, value: bytes, 'aria-label': label }),
  );
}

function heightOf(milliseconds: number): string {
  return `${Math.min(100, (100 * milliseconds) / CHART_MILLISECONDS)}%`;
}

function format(count: number): string {
  return count.toLocaleString('en');
}
