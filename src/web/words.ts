// What the app says round its pages. Texts that come from a user arrive quoted.
import type { Language } from '../kit/words.ts';

const ENGLISH = {
  language: 'English',
  pages: 'Games',
  studio: 'Studio',
  trouble: 'This page cannot be opened',
  home: 'Go to the arcade',
  reload: 'Reload',
  putOnBoard: 'Put it on my board',
  boardHint: 'Play on a real Arduino Uno, Nano or Arduboy, with nothing to install.',
  notFetched: 'It is not on this device yet. Connect to the network and reload, and it will then work offline too.',
  noPage: (name: string, known: string) => `There is no game or page ${name}. There are: ${known}.`,
  noSetting: (text: string, name: string, known: string) =>
    `${text} is no ${name === 'lang' ? 'language' : name}. Use ${known}.`,
  noSeed: (text: string, most: number) => `${text} is no seed. Use a whole number from 0 to ${most}.`,
};

export type AppWords = typeof ENGLISH;

const RUSSIAN: AppWords = {
  language: 'Русский',
  pages: 'Игры',
  studio: 'Студия',
  trouble: 'Эту страницу не открыть',
  home: 'Перейти в аркаду',
  reload: 'Обновить',
  putOnBoard: 'Загрузить в плату',
  boardHint: 'Играйте на настоящей Arduino Uno, Nano или Arduboy, ничего не устанавливая.',
  notFetched: 'Её ещё нет на этом устройстве. Подключитесь к сети и обновите страницу: потом она откроется и без сети.',
  noPage: (name, known) => `Нет игры или страницы ${name}. Есть: ${known}.`,
  noSetting: (text, name, known) => `${text} не годится для ${name}. Можно: ${known}.`,
  noSeed: (text, most) => `${text} не годится для seed. Нужно целое число от 0 до ${most}.`,
};

export const APP_WORDS: Readonly<Record<Language, AppWords>> = { en: ENGLISH, ru: RUSSIAN };
