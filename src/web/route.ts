// An address is "#/name?key=value". Keeping it all after the "#" lets the files work from any folder of any host.

export interface Route {
  /** A game's id or a page's name. It is empty for the launcher. */
  readonly name: string;
  readonly parameters: URLSearchParams;
}

export function parseRoute(hash: string): Route {
  const [, name, query] = /^#?\/?([^?]*?)\/?(?:\?(.*))?$/s.exec(hash) as RegExpExecArray;
  return { name: name.toLowerCase(), parameters: new URLSearchParams(query) };
}

export function linkTo(name: string, parameters: Readonly<Record<string, string>> = {}): string {
  const query = new URLSearchParams(parameters).toString();
  return `#/${name}${query && `?${query}`}`;
}

/** The parameters that stand in for a setting. They go along from page to page. */
export const PREFERENCES = { language: 'lang', muted: 'sound', tint: 'colour' } as const;

const NO_OPTIONS: readonly string[] = ['seed', 'demo', ...Object.values(PREFERENCES)];

/** The parameters that are left for the game. */
export function optionsOf({ parameters }: Route): Record<string, string> {
  return Object.fromEntries([...parameters].filter(([name]) => !NO_OPTIONS.includes(name)));
}

/** Those of these parameters that the window's address has now. */
export function parametersNow(...names: string[]): Record<string, string> {
  return Object.fromEntries([...parseRoute(location.hash).parameters].filter(([name]) => names.includes(name)));
}
