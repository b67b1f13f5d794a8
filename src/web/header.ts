// The links at the top of the app, and its language button.
import { inLanguage, type Language } from '../kit/words.ts';
import { button, element, setText } from './dom.ts';
import { linkToPage } from './links.ts';
import { LISTED_PAGES } from './pages.ts';
import type { Route } from './route.ts';
import { APP_WORDS } from './words.ts';

/** It changes in place, so that the focus and a click that is under way stay with their link. */
export class Header {
  readonly element: HTMLElement;
  private readonly links = LISTED_PAGES.map(() => element('a'));
  private readonly nav = element('nav', {}, ...this.links);
  private readonly languageButton: HTMLElement;
  private otherLanguage: Language = 'ru';

  constructor(chooseLanguage: (language: Language) => void) {
    this.languageButton = button('', () => chooseLanguage(this.otherLanguage));
    this.element = element('header', {}, element('h1', {}, 'oledcade'), this.nav, this.languageButton);
  }

  show(route: Route, language: Language): void {
    const { languageButton } = this;
    this.nav.setAttribute('aria-label', APP_WORDS[language].pages);
    LISTED_PAGES.forEach(({ name, title }, index) => {
      const link = this.links[index];
      link.href = linkToPage(name);
      link.ariaCurrent = name === route.name ? 'page' : null;
      setText(link, inLanguage(title, language));
    });
    this.otherLanguage = language === 'en' ? 'ru' : 'en';
    languageButton.lang = this.otherLanguage;
    languageButton.ariaLabel = APP_WORDS[this.otherLanguage].language;
    setText(languageButton, this.otherLanguage.toUpperCase());
  }
}
