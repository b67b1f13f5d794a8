// The web app: the links at the top, and under them the page that the address names.
import './base.css';
import './app.css';
import { inLanguage, LANGUAGES, type Language } from '../kit/words.ts';
import { quote, UserError } from '../runtime/errors.ts';
import { button, element, messageOf } from './dom.ts';
import type { Page } from './page.ts';
import { PAGES } from './pages.ts';
import { linkTo, parseRoute, type Route } from './route.ts';
import { changeSettings, settings } from './settings.ts';

const WORDS = {
  en: { pages: 'Games', trouble: 'This page cannot be opened', home: 'Go to the arcade' },
  ru: { pages: 'Игры', trouble: 'Эту страницу не открыть', home: 'Перейти в аркаду' },
};
const LANGUAGE_NAMES = { en: 'English', ru: 'Русский' };
const LISTED_PAGES = PAGES.filter(({ isUnlisted }) => !isUnlisted);

const header = element('header');
const main = element('main');
let visit = new AbortController();

async function openAddress(): Promise<void> {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const route = parseRoute(location.hash);
  const language = languageOf(route);
  const parent = element('div');
  showHeader(route, language);
  main.replaceChildren(parent);
  try {
    checkLanguage(route, language);
    const { openPage } = await findPage(route).load();
    if (!signal.aborted) await openPage(parent, { route, language, signal, replaceAddress });
  } catch (error) {
    parent.replaceChildren(troubleCard(messageOf(error), language));
  }
}

function findPage({ name }: Route): Page {
  const page = PAGES.find((candidate) => candidate.name === name);
  if (page) return page;
  const known = LISTED_PAGES.flatMap((candidate) => candidate.name || []).join(', ');
  throw new UserError(`There is no game or page ${quote(name)}. There are: ${known}.`);
}

function languageOf({ parameters }: Route): Language {
  return LANGUAGES.find((language) => language === parameters.get('lang')?.toLowerCase()) ?? settings().language;
}

function checkLanguage({ parameters }: Route, language: Language): void {
  const asked = parameters.get('lang') ?? language;
  if (asked.toLowerCase() !== language)
    throw new UserError(`${quote(asked)} is no language. Use ${LANGUAGES.join(', ')}.`);
}

function replaceAddress(hash: string): void {
  history.replaceState(null, '', hash);
  const route = parseRoute(hash);
  showHeader(route, languageOf(route));
}

function showHeader(route: Route, language: Language): void {
  const page = PAGES.find(({ name }) => name === route.name);
  document.documentElement.lang = language;
  document.title = page?.name ? `${inLanguage(page.title, language)} · oledcade` : 'oledcade';
  const kept: Record<string, string> = route.parameters.has('lang') ? { lang: language } : {};
  const links = LISTED_PAGES.map(({ name, title }) =>
    element(
      'a',
      { href: linkTo(name, kept), 'aria-current': name === route.name && 'page' },
      inLanguage(title, language),
    ),
  );
  const nav = element('nav', { 'aria-label': WORDS[language].pages }, ...links);
  header.replaceChildren(element('h1', {}, 'oledcade'), nav, languageButton(language === 'en' ? 'ru' : 'en'));
  const current = nav.querySelector<HTMLElement>('[aria-current]');
  if (current) nav.scrollLeft = current.offsetLeft + current.offsetWidth - nav.clientWidth;
}

function languageButton(language: Language): HTMLElement {
  const choose = (): void => {
    changeSettings({ language });
    const { name, parameters } = parseRoute(location.hash);
    parameters.delete('lang');
    history.replaceState(null, '', linkTo(name, Object.fromEntries(parameters)));
    void openAddress();
  };
  return button(language.toUpperCase(), choose, { lang: language, 'aria-label': LANGUAGE_NAMES[language] });
}

function troubleCard(message: string, language: Language): HTMLElement {
  const words = WORDS[language];
  return element(
    'section',
    { class: 'card', role: 'alert' },
    element('h2', {}, words.trouble),
    element('p', {}, message),
    element('a', { href: linkTo('') }, words.home),
  );
}

document.body.append(header, main);
addEventListener('hashchange', openAddress);
void openAddress();
// Browsers refuse the worker over plain HTTP or a self-signed certificate. The games then play, but not offline.
addEventListener('load', () => navigator.serviceWorker?.register('./sw.js').catch(() => {}));
// A page that was opened before the worker took over is asked for again, so that the worker keeps it too.
navigator.serviceWorker?.addEventListener('controllerchange', () => {
  for (const { name } of performance.getEntriesByType('resource')) fetch(name).catch(() => {});
});
