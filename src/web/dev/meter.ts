// How the game would fare on an Uno: its memory, the time that its frames take, and their time on the bus as it is played.
import { TICKS_PER_SECOND } from '../../runtime/tick-clock.ts';
import { card, element, hint, setText } from '../dom.ts';
import { type BusTime, TIMED_FRAMES } from './bus-timer.ts';
import type { Fit, FrameCosts, Gauge } from './protocol.ts';
import type { InstrumentWords } from './words.ts';

const TICK_MILLISECONDS = 1000 / TICKS_PER_SECOND;
/** A little more than a whole screen takes. */
const CHART_MILLISECONDS = 25;

export class Meter {
  readonly element: HTMLElement;
  private readonly gauges = element('div', { class: 'gauges' });
  private readonly frames = element('div', { class: 'frame-time' });
  private readonly busNow = element('span', { class: 'figure' });
  private readonly busWorst = hint('');
  private readonly bars = Array.from({ length: TIMED_FRAMES }, () => element('i'));
  private readonly bus: HTMLElement;

  constructor(private readonly words: InstrumentWords) {
    const chart = element('div', { class: 'chart', 'aria-hidden': 'true' }, ...this.bars);
    chart.style.setProperty('--tick', heightOf(TICK_MILLISECONDS));
    const caption = element('div', { class: 'gauge' }, element('span', {}, words.bus), this.busNow);
    this.bus = element('div', { class: 'bus', hidden: true }, caption, chart, this.busWorst);
    this.element = card(words.onUno, this.gauges, this.frames, this.bus);
  }

  showFit(fit: Fit | undefined, isChecking: boolean, isStale: boolean): void {
    const { words } = this;
    const note = fit?.note ?? (fit ? undefined : isChecking ? words.compiling : words.noFit);
    this.gauges.replaceChildren(...(fit?.gauges.map((gauge) => gaugeRow(gauge, words)) ?? []), note ? hint(note) : '');
    this.frames.replaceChildren(...(fit?.frames ? frameRows(fit.frames, words) : []));
    for (const part of [this.gauges, this.frames]) part.classList.toggle('stale', isChecking || isStale);
  }

  showBus(times: readonly BusTime[]): void {
    const { words } = this;
    const last = times.at(-1);
    this.bus.hidden = !last;
    setText(this.busNow, last ? `${words.milliseconds(last.milliseconds)}, ${words.bytes(last.bytes)}` : '');
    this.bars.forEach((bar, index) => {
      const milliseconds = times.at(index - TIMED_FRAMES)?.milliseconds ?? 0;
      bar.style.height = heightOf(milliseconds);
      bar.classList.toggle('over', milliseconds > TICK_MILLISECONDS);
    });
    const worst = Math.max(0, ...times.map(({ milliseconds }) => milliseconds));
    setText(this.busWorst, words.slowest(words.milliseconds(worst), words.milliseconds(TICK_MILLISECONDS)));
  }
}

function gaugeRow({ label: name, bytes, limit }: Gauge, words: InstrumentWords): HTMLElement {
  const label = words.gauge(name);
  return element(
    'div',
    { class: limit !== undefined && bytes > limit ? 'gauge over' : 'gauge' },
    element('span', {}, label),
    element('span', { class: 'figure' }, words.bytes(bytes, limit)),
    limit !== undefined && element('progress', { max: limit, value: bytes, 'aria-label': label }),
  );
}

function frameRows({ mean, worst, bus, functions }: FrameCosts, words: InstrumentWords): HTMLElement[] {
  const time = words.milliseconds;
  const costliest = functions.map(({ name, milliseconds }) => `${name} ${time(milliseconds)}`).join(', ');
  return [
    element(
      'div',
      { class: mean > TICK_MILLISECONDS ? 'gauge over' : 'gauge' },
      element('span', {}, words.frame),
      element('span', { class: 'figure' }, time(mean)),
      element('progress', { max: TICK_MILLISECONDS, value: mean, 'aria-label': words.frame }),
    ),
    hint(words.frameParts(time(mean - bus), time(bus), time(worst))),
    ...(costliest ? [hint(words.costliest(costliest))] : []),
  ];
}

function heightOf(milliseconds: number): string {
  return `${Math.min(100, (100 * milliseconds) / CHART_MILLISECONDS)}%`;
}
