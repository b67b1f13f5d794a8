// The links at the top of the app, and its language button.
import { inLanguage, type Language } from '../kit/words.ts';
import { button, element } from './dom.ts';
import { LISTED_PAGES } from './pages.ts';
import { languageParameter, linkTo, type Route } from './route.ts';
import { APP_WORDS } from './words.ts';

export class Header {
  readonly element = element('header');

  constructor(private readonly chooseLanguage: (language: Language) => void) {}

  show(route: Route, language: Language): void {
    const focused = this.controls().indexOf(document.activeElement as HTMLElement);
    this.element.replaceChildren(
      element('h1', {}, 'oledcade'),
      element('nav', { 'aria-label': APP_WORDS[language].pages }, ...pageLinks(route, language)),
      this.languageButton(language === 'en' ? 'ru' : 'en'),
    );
    // Someone on a keyboard keeps their place.
    this.controls()[focused]?.focus();
  }

  private controls(): HTMLElement[] {
    return [...this.element.querySelectorAll<HTMLElement>('a, button')];
  }

  private languageButton(language: Language): HTMLElement {
    const attributes = { lang: language, 'aria-label': APP_WORDS[language].language };
    return button(language.toUpperCase(), () => this.chooseLanguage(language), attributes);
  }
}

function pageLinks(route: Route, language: Language): HTMLElement[] {
  return LISTED_PAGES.map(({ name, title }) => {
    const href = linkTo(name, languageParameter(route));
    return element('a', { href, 'aria-current': name === route.name && 'page' }, inLanguage(title, language));
  });
}
