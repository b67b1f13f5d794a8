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
