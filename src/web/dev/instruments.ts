// All that watches a workbench: the time bar, the meter, the log and the fields. `oledcade dev` and the studio both show them.
import type { Language } from '../../kit/words.ts';
import { card, element } from '../dom.ts';
import { FieldTree } from './fields.ts';
import { LogCard } from './log.ts';
import { Meter } from './meter.ts';
import type { Fit } from './protocol.ts';
import { TimeBar } from './time-bar.ts';
import { INSTRUMENT_WORDS } from './words.ts';
import type { Workbench } from './workbench.ts';

export class Instruments {
  /** The cards. `arrange` places the time bar. */
  readonly element: HTMLElement;
  readonly log: LogCard;
  private readonly meter: Meter;
  private readonly timeBar: TimeBar;
  private readonly fields = new FieldTree();
  private readonly fieldsCard: HTMLElement;
  private shownTick = -1;

  constructor(
    private readonly bench: Workbench,
    language: Language,
  ) {
    const words = INSTRUMENT_WORDS[language];
    this.meter = new Meter(words);
    this.timeBar = new TimeBar(bench, words);
    this.log = new LogCard(words.console, () => bench.tick);
    this.fieldsCard = card(words.fields, this.fields.element);
    this.element = element('aside', { class: 'instruments' }, this.meter.element, this.log.element, this.fieldsCard);
  }

  /** For each new player. Its own cards matter least here, so they go last in the page. */
  arrange(player: HTMLElement, page: HTMLElement, ...underTimeBar: HTMLElement[]): void {
    player.after(this.timeBar.element, ...underTimeBar);
    page.querySelector(':scope > .panel')?.remove();
    page.append(...player.querySelectorAll('.panel'));
  }

  /** `isStale` is for a fit from before files that cannot be built. */
  showFit(fit: Fit | undefined, isChecking: boolean, isStale: boolean): void {
    this.bench.bus.copiedPages = fit?.copiedPages ?? this.bench.bus.copiedPages;
    this.meter.showFit(fit, isChecking, isStale);
  }

  refresh(): void {
    const { player, tick, bus } = this.bench;
    this.timeBar.refresh();
    this.log.refresh();
    this.meter.showBus(bus.times);
    this.fieldsCard.hidden = !player;
    if (player) this.fields.show(player.session.game, tick !== this.shownTick);
    this.shownTick = tick;
  }
}
