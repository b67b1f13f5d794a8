import { preferencesNow } from '../preferences.ts';
import { linkTo } from '../route.ts';

type PageName = '' | 'project' | 'example' | 'guide' | 'play' | 'code';

/** An address in the studio. The settings that the window's address names go along. */
export function addressOf(page: PageName, parameters: Readonly<Record<string, string>> = {}): string {
  return linkTo(page, { ...parameters, ...preferencesNow() });
}
