// What the instruments say. `oledcade dev` shows them in English, and the studio in its own language.
import type { Language } from '../../kit/words.ts';

const ENGLISH = {
  time: 'Time',
  freeze: 'Freeze',
  run: 'Run',
  step: 'Step',
  backSecond: 'Back 1 s',
  back: 'Back',
  restart: 'Restart',
  keepPlace: 'Keep my place after a change',
  slider: 'Tick',
  tick: (tick: number, last: number): string => (tick < last ? `tick ${tick} of ${last}` : `tick ${tick}`),
  fields: 'Fields',
  console: 'Console',
  onUno: 'On an Uno',
  compiling: 'Compiling…',
  noFit: 'Memory shows when the game compiles.',
  gauge: (label: string) => label,
  bytes: (count: number, limit?: number) =>
    `${count.toLocaleString('en')}${limit === undefined ? '' : ` of ${limit.toLocaleString('en')}`} B`,
  milliseconds: (time: number) => `${time.toFixed(1)} ms`,
  frame: 'Mean frame',
  frameParts: (cpu: string, bus: string, worst: string) => `CPU ${cpu}, bus ${bus}. Worst frame: ${worst}.`,
  costliest: (list: string) => `Costliest: ${list}.`,
  bus: 'Bus at 400 kHz',
  slowest: (worst: string, tick: string) => `Slowest in 2 s: ${worst}. A tick lasts ${tick}.`,
};

export type InstrumentWords = typeof ENGLISH;

const GAUGES = new Map(Object.entries({ Game: 'Игра', RAM: 'ОЗУ', Heap: 'Куча', Stack: 'Стек', Flash: 'Флеш' }));

const RUSSIAN: InstrumentWords = {
  time: 'Время',
  freeze: 'Стоп',
  run: 'Пуск',
  step: 'Шаг',
  backSecond: 'Назад 1 с',
  back: 'Назад',
  restart: 'Заново',
  keepPlace: 'Не начинать заново после правки',
  slider: 'Такт',
  tick: (tick, last) => (tick < last ? `такт ${tick} из ${last}` : `такт ${tick}`),
  fields: 'Поля',
  console: 'Консоль',
  onUno: 'На Uno',
  compiling: 'Компиляция…',
  noFit: 'Память будет видна, когда игра скомпилируется.',
  gauge: (label) => GAUGES.get(label) ?? label,
  bytes: (count, limit) =>
    `${count.toLocaleString('ru')}${limit === undefined ? '' : ` из ${limit.toLocaleString('ru')}`} Б`,
  milliseconds: (time) => `${time.toFixed(1).replace('.', ',')} мс`,
  frame: 'Средний кадр',
  frameParts: (cpu, bus, worst) => `Процессор ${cpu}, шина ${bus}. Худший кадр: ${worst}.`,
  costliest: (list) => `Дороже всего: ${list}.`,
  bus: 'Шина на 400 кГц',
  slowest: (worst, tick) => `Худший кадр за 2 с: ${worst}. Такт длится ${tick}.`,
};

export const INSTRUMENT_WORDS: Readonly<Record<Language, InstrumentWords>> = { en: ENGLISH, ru: RUSSIAN };
