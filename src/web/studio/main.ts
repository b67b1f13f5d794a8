// The studio: the header, and under it the game that the address names.
import './studio.css';
import { EXAMPLES } from 'studio:page';
import { UserError } from '../../runtime/errors.ts';
import { button, card, element, messageOf } from '../dom.ts';
import { addressWithout, preferencesNow, settingsIn } from '../preferences.ts';
import { linkTo, parseRoute, type Route } from '../route.ts';
import { type Chosen, changeSettings, overrideSettings, settings } from '../settings.ts';
import { APP_WORDS } from '../words.ts';
import { addressOf } from './address.ts';
import { GUIDE_START } from './guide/steps.ts';
import { decodeGame } from './project/link.ts';
import { OpenProject } from './project/open-project.ts';
import { Shelf } from './project/shelf.ts';
import { toolsScript } from './tools/client.ts';
import { openPlayPage } from './views/play-page.ts';
import type { Visit } from './visit.ts';
import { STUDIO_WORDS } from './words.ts';
import { Workspace } from './workspace.ts';

const shelf = new Shelf(() => localStorage);
let lifetime = new AbortController();

async function openAddress(notice?: string): Promise<void> {
  lifetime.abort();
  lifetime = new AbortController();
  const route = parseRoute(location.hash);
  overrideSettings(settingsIn(route), takeOutOfAddress);
  const visit = beginVisit(lifetime.signal);
  try {
    if (route.name === 'play') await openPlayPage(visit, route.parameters.get('game') ?? '');
    else {
      const project = await projectAt(route, visit);
      if (!visit.signal.aborted) await new Workspace(visit, project).start(notice);
    }
  } catch (error) {
    const wayOut = element('a', { href: addressOf('') }, visit.words.toStudio);
    const trouble = card(APP_WORDS[visit.language].trouble, element('p', {}, messageOf(error)), wayOut);
    visit.main.replaceChildren(element('div', { class: 'trouble', role: 'alert' }, trouble));
  }
}

function beginVisit(signal: AbortSignal): Visit {
  const { language } = settings();
  const words = STUDIO_WORDS[language];
  const other = language === 'en' ? 'ru' : 'en';
  const chooseOther = async (): Promise<void> => {
    changeSettings({ language: other });
    const opened = openAddress();
    document.querySelector<HTMLElement>('header > button')?.focus();
    await opened;
  };
  const bar = element('div', { class: 'bar' });
  const main = element('main');
  const arcade = element('a', { href: `../${linkTo('', preferencesNow())}` }, words.arcade);
  document.documentElement.lang = language;
  document.title = `${words.studio} · oledcade`;
  document.body.replaceChildren(
    element(
      'header',
      {},
      element('h1', {}, 'oledcade'),
      element('nav', {}, arcade, element('a', { href: addressOf(''), 'aria-current': 'page' }, words.studio)),
      bar,
      button(other.toUpperCase(), chooseOther, { lang: other, 'aria-label': APP_WORDS[other].language }),
    ),
    main,
  );
  return { bar, main, language, words, shelf, signal, go };
}

async function projectAt({ name, parameters }: Route, { language, words }: Visit): Promise<OpenProject> {
  if (name === 'code') return OpenProject.copyOf(shelf, await decodeGame(parameters.get('game') ?? ''));
  if (name === 'guide') return OpenProject.copyOf(shelf, { name: words.guideGame, files: GUIDE_START }, 0);
  if (name === 'project') {
    const entry = shelf.read(parameters.get('id') ?? '');
    if (entry?.project) return OpenProject.stored(shelf, entry.id, entry.project);
    throw entry?.error ?? new UserError(words.noProject);
  }
  const latest = name === '' ? shelf.list().find(({ project }) => project && !project.isDeleted) : undefined;
  if (latest?.project) return OpenProject.stored(shelf, latest.id, latest.project);
  const wanted = name === 'example' ? parameters.get('name') : name || EXAMPLES[0].id;
  const example = EXAMPLES.find(({ id }) => id === wanted);
  if (!example) throw new UserError(words.noPage);
  return OpenProject.copyOf(shelf, { name: example.title[language], files: example.files });
}

function go(address: string, notice?: string): void {
  if (address !== location.hash) history.pushState(null, '', address);
  void openAddress(notice);
}

function takeOutOfAddress(change: Chosen): void {
  history.replaceState(null, '', addressWithout(change));
  overrideSettings(settingsIn(parseRoute(location.hash)), takeOutOfAddress);
}

/** The tools come after the first game has started, and the service worker then finds them in the browser's cache. */
async function keepForOffline(): Promise<void> {
  await toolsScript();
  await navigator.serviceWorker?.register('./sw.js');
}

addEventListener('hashchange', () => openAddress());
addEventListener('beforeunload', (event) => shelf.hasUnsaved && event.preventDefault());
// Without a network, or over a self-signed certificate, the studio works but is not kept.
void openAddress().then(() => keepForOffline().catch(() => {}));
