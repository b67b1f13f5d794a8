// The links at the top of the app, and its language button.
import { inLanguage, type Language } from '../kit/words.ts';
import { button, element, setText } from './dom.ts';
import { linkToPage } from './links.ts';
import { LISTED_PAGES } from './pages.ts';
import { preferencesNow } from './preferences.ts';
import { linkTo, type Route } from './route.ts';
import { APP_WORDS } from './words.ts';

/** Upright or on its side. One more row of links would push the handheld's buttons off it. */
const PHONE = matchMedia('(max-width: 680px), (max-height: 500px)');

/** It changes in place, so that the focus and a click that is under way stay with their link. */
export class Header {
  readonly element: HTMLElement;
  private readonly links = LISTED_PAGES.map(() => element('a'));
  private readonly studioLink = element('a');
  private readonly nav = element('nav', {}, ...this.links, this.studioLink);
  private readonly languageButton: HTMLElement;
  private otherLanguage: Language = 'ru';

  constructor(chooseLanguage: (language: Language) => void) {
    this.languageButton = button('', () => chooseLanguage(this.otherLanguage));
    this.element = element('header', {}, element('h1', {}, 'oledcade'), this.nav, this.languageButton);
  }

  show(route: Route, language: Language): void {
    const { languageButton } = this;
    this.nav.setAttribute('aria-label', APP_WORDS[language].pages);
    LISTED_PAGES.forEach(({ name, title, shortTitle = title }, index) => {
      const link = this.links[index];
      link.href = linkToPage(name);
      link.ariaCurrent = name === route.name ? 'page' : null;
      setText(link, inLanguage(PHONE.matches ? shortTitle : title, language));
    });
    this.studioLink.href = `studio/${linkTo('', preferencesNow())}`;
    setText(this.studioLink, APP_WORDS[language].studio);
    this.otherLanguage = language === 'en' ? 'ru' : 'en';
    languageButton.lang = this.otherLanguage;
    languageButton.ariaLabel = APP_WORDS[this.otherLanguage].language;
    setText(languageButton, this.otherLanguage.toUpperCase());
  }
}
