// Puts back, at each launch, what earlier runs changed at the top level of a game's modules. Other hosts run the modules
// again, but a test has imported their classes and objects and must go on seeing the same ones.

/** Something that play can change: a top-level variable, or an object that one leads to. */
interface Holder {
  read(): ArrayLike<unknown>;
  write(contents: ArrayLike<unknown>): void;
}

/** How to read a top-level name and, unless it is a constant, how to set it. */
type Variable = readonly [read: () => unknown, write?: (value: unknown) => void];

const variables: Variable[] = [];
let atLaunch = new Map<Holder, ArrayLike<unknown>>();
/** What a test changes before `play` is not among these, and so stays. */
const changed = new Map<Holder, ArrayLike<unknown>>();

/** `oledcade test` adds a call of it to the end of each of the author's modules. */
export function noteTopLevel(...declared: Variable[]): void {
  variables.push(...declared);
}

/** Call it after the game's code has run. */
export function noteChanges(): void {
  for (const [holder, contents] of atLaunch) {
    if (!changed.has(holder) && !isSame(holder.read(), contents)) changed.set(holder, contents);
  }
}

/** Call it before `create`. */
export function restoreTopLevel(): void {
  for (const [holder, contents] of changed) holder.write(contents);
  changed.clear();
  atLaunch = new Map();
  const holders = variables.map(
    ([read, write]): Holder => ({ read: () => [read()], write: (contents) => write?.(contents[0]) }),
  );
  const seen = new Set<unknown>();
  for (const holder of holders) {
    const contents = holder.read();
    atLaunch.set(holder, contents);
    for (const value of Array.isArray(contents) ? contents : []) {
      if (!(value instanceof Object) || seen.has(value)) continue;
      seen.add(value);
      holders.push(holderOf(value));
    }
  }
}

function holderOf(object: object): Holder {
  if (object instanceof Map) {
    return listHolder(
      () => [...object].flat(),
      (contents) => {
        object.clear();
        for (let at = 0; at < contents.length; at += 2) object.set(contents[at], contents[at + 1]);
      },
    );
  }
  if (object instanceof Set) {
    return listHolder(
      () => [...object],
      (contents) => {
        object.clear();
        for (const item of contents) object.add(item);
      },
    );
  }
  if (Array.isArray(object)) {
    return listHolder(
      () => object.slice(),
      (contents) => Object.assign(object, contents, { length: contents.length }),
    );
  }
  if (ArrayBuffer.isView(object)) {
    const bytes = new Uint8Array(object.buffer, object.byteOffset, object.byteLength);
    return { read: () => bytes.slice(), write: (contents) => bytes.set(contents as Uint8Array) };
  }
  return fieldHolder(object as Record<string, unknown>);
}

/** Getters are left alone, as they could do anything. */
function fieldHolder(object: Record<string, unknown>): Holder {
  const names = (): string[] =>
    Object.keys(object).filter((name) => Object.getOwnPropertyDescriptor(object, name)?.writable);
  return listHolder(
    () => names().flatMap((name) => [name, object[name]]),
    (contents) => {
      const fields = new Map<unknown, unknown>();
      for (let at = 0; at < contents.length; at += 2) fields.set(contents[at], contents[at + 1]);
      for (const name of names()) if (!fields.has(name)) delete object[name];
      Object.assign(object, Object.fromEntries(fields));
    },
  );
}

function listHolder(read: () => unknown[], write: (contents: unknown[]) => void): Holder {
  return { read, write };
}

function isSame(a: ArrayLike<unknown>, b: ArrayLike<unknown>): boolean {
  if (a.length !== b.length) return false;
  for (let index = 0; index < a.length; index++) if (!Object.is(a[index], b[index])) return false;
  return true;
}
