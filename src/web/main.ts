// The web app: the links at the top, and under them the page that the address names.
import './base.css';
import './app.css';
import { inLanguage, type Language } from '../kit/words.ts';
import { quote, UserError } from '../runtime/errors.ts';
import type { Replay } from '../runtime/replay.ts';
import { button, card, element, messageOf } from './dom.ts';
import { loadServedPack } from './games.ts';
import { Header } from './header.ts';
import { keepForOffline } from './offline.ts';
import type { Arrival, Page } from './page.ts';
import { LISTED_PAGES, pageNamed } from './pages.ts';
import { addressWithout, checkPreferences, settingsIn } from './preferences.ts';
import { linkTo, parseRoute, type Route } from './route.ts';
import { type Chosen, changeSettings, overrideSettings, settings } from './settings.ts';
import { APP_WORDS } from './words.ts';

const header = new Header(chooseLanguage);
const main = element('main', { 'aria-busy': 'true' });
let visit = new AbortController();

async function openAddress(replay?: Replay): Promise<void> {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const { route, language } = showAddress();
  const words = APP_WORDS[language];
  const parent = element('div');
  main.replaceChildren(parent);
  main.ariaBusy = 'true';
  try {
    const code = await findPage(route, language)
      .load()
      .catch(() => undefined);
    if (signal.aborted) return;
    const isFromLauncher = history.state?.isFromLauncher === true;
    if (code) await code.openPage(parent, { route, language, signal, replaceAddress, go, isFromLauncher, replay });
    // A browser remembers that a module failed to load, so only a reload tries again.
    else
      parent.append(
        troubleCard(
          words.trouble,
          words.notFetched,
          button(words.reload, () => location.reload()),
        ),
      );
  } catch (error) {
    parent.replaceChildren(
      troubleCard(words.trouble, messageOf(error), element('a', { href: linkTo('') }, words.home)),
    );
  }
  if (!signal.aborted) main.ariaBusy = null;
}

/** Throws a UserError for an unknown page, language, sound or colour. */
function findPage(route: Route, language: Language): Page {
  const { name } = route;
  const words = APP_WORDS[language];
  checkPreferences(route, words);
  const page = pageNamed(name);
  if (page) return page;
  throw new UserError(words.noPage(quote(name), LISTED_PAGES.flatMap((listed) => listed.name || []).join(', ')));
}

/** Makes the window's title and the links follow the address. */
function showAddress(): { route: Route; language: Language } {
  const route = parseRoute(location.hash);
  overrideSettings(settingsIn(route), takeOutOfAddress);
  const { language } = settings();
  const page = pageNamed(route.name);
  document.documentElement.lang = language;
  document.title = page?.name ? `${inLanguage(page.title, language)} · oledcade` : 'oledcade';
  header.show(route, language);
  return { route, language };
}

function replaceAddress(hash: string): void {
  history.replaceState(history.state, '', hash || linkTo(''));
  showAddress();
}

function go(hash: string, { isFromLauncher, replay }: Arrival = {}): void {
  if (hash !== location.hash) history.pushState({ isFromLauncher }, '', hash);
  void openAddress(replay);
  scrollTo(0, 0);
}

function takeOutOfAddress(change: Chosen): void {
  replaceAddress(addressWithout(change));
}

function chooseLanguage(language: Language): void {
  changeSettings({ language });
  void openAddress();
}

/** A browser does nothing for a link to the address that it shows. The page may be out of date, or its game left. */
function reopenByOwnLink(event: MouseEvent): void {
  const { target } = event;
  const isPlain = !event.ctrlKey && !event.metaKey && !event.shiftKey;
  if (!isPlain || !(target instanceof HTMLAnchorElement)) return;
  if (target.pathname !== location.pathname || target.hash !== location.hash) return;
  event.preventDefault();
  void openAddress();
}

function troubleCard(heading: string, reason: string, wayOut: HTMLElement): HTMLElement {
  return element('div', { role: 'alert' }, card(heading, element('p', {}, reason), wayOut));
}

document.body.append(header.element, main);
header.element.addEventListener('click', reopenByOwnLink);
addEventListener('hashchange', () => openAddress());
// A page that needs the pack and cannot have it says so itself.
void loadServedPack()
  .catch(() => {})
  .then(() => openAddress());
keepForOffline();
