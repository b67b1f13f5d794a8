// The web app: the links at the top, and under them the page that the address names.
import './base.css';
import './app.css';
import { inLanguage, type Language } from '../kit/words.ts';
import { quote, UserError } from '../runtime/errors.ts';
import { button, card, element, messageOf } from './dom.ts';
import { Header } from './header.ts';
import { keepForOffline } from './offline.ts';
import type { Page } from './page.ts';
import { LISTED_PAGES, pageNamed } from './pages.ts';
import { linkTo, parseRoute, type Route } from './route.ts';
import { changeSettings, settings } from './settings.ts';
import { APP_WORDS } from './words.ts';

const header = new Header(chooseLanguage);
const main = element('main');
let visit = new AbortController();

async function openAddress(): Promise<void> {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const { route, language } = showAddress();
  const words = APP_WORDS[language];
  const parent = element('div');
  main.replaceChildren(parent);
  try {
    const code = await findPage(route, language)
      .load()
      .catch(() => undefined);
    if (signal.aborted) return;
    if (code) await code.openPage(parent, { route, language, signal, replaceAddress });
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
}

/** Throws a UserError for an unknown page or language. */
function findPage({ name, parameters }: Route, language: Language): Page {
  const words = APP_WORDS[language];
  const asked = parameters.get('lang') ?? language;
  if (asked.toLowerCase() !== language) throw new UserError(words.noLanguage(quote(asked)));
  const page = pageNamed(name);
  if (page) return page;
  throw new UserError(words.noPage(quote(name), LISTED_PAGES.flatMap((listed) => listed.name || []).join(', ')));
}

/** Makes the window's title and the links follow the address. */
function showAddress(): { route: Route; language: Language } {
  const route = parseRoute(location.hash);
  const language = route.language ?? settings().language;
  const page = pageNamed(route.name);
  document.documentElement.lang = language;
  document.title = page?.name ? `${inLanguage(page.title, language)} · oledcade` : 'oledcade';
  header.show(route, language);
  return { route, language };
}

function replaceAddress(hash: string): void {
  history.replaceState(null, '', hash);
  showAddress();
}

function chooseLanguage(language: Language): void {
  changeSettings({ language });
  const { name, parameters } = parseRoute(location.hash);
  parameters.delete('lang');
  history.replaceState(null, '', linkTo(name, Object.fromEntries(parameters)));
  void openAddress();
}

function troubleCard(heading: string, reason: string, wayOut: HTMLElement): HTMLElement {
  return element('div', { role: 'alert' }, card(heading, element('p', {}, reason), wayOut));
}

document.body.append(header.element, main);
addEventListener('hashchange', openAddress);
void openAddress();
keepForOffline();
