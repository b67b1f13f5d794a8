// An address is "#/name?key=value". Keeping it all after the "#" lets the files work from any folder of any host.
import { LANGUAGES, type Language } from '../kit/words.ts';

export interface Route {
  /** A game's id or a page's name. It is empty for the launcher. */
  readonly name: string;
  readonly parameters: URLSearchParams;
  /** What `lang` asks for, when that is one of ours. */
  readonly language: Language | undefined;
}

export function parseRoute(hash: string): Route {
  const [, name, query] = /^#?\/?([^?]*?)\/?(?:\?(.*))?$/s.exec(hash) as RegExpExecArray;
  const parameters = new URLSearchParams(query);
  const language = LANGUAGES.find((each) => each === parameters.get('lang')?.toLowerCase());
  return { name: name.toLowerCase(), parameters, language };
}

export function linkTo(name: string, parameters: Readonly<Record<string, string>> = {}): string {
  const query = new URLSearchParams(parameters).toString();
  return `#/${name}${query && `?${query}`}`;
}

/** A language that the address names goes along to the next page. */
export function languageParameter({ language }: Route): Record<string, string> {
  return language ? { lang: language } : {};
}
