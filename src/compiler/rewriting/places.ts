// What the assignments of updates.ts call as they run.

type Indexed = Record<PropertyKey, unknown>;

class Element {
  constructor(
    private readonly items: Indexed,
    private readonly key: PropertyKey,
  ) {}

  get value(): unknown {
    return this.items[this.key];
  }

  set value(value: unknown) {
    this.items[this.key] = value;
  }
}

/** `owner` and `element` are read straight after they are set, so one of each serves every assignment. */
export class Places {
  owner: unknown;
  element: Element | undefined;
  private readonly olds: unknown[] = [];

  /** `f().x += 1` is written `keep(f()).x = owner.x + 1`. */
  keep(owner: unknown): unknown {
    this.owner = owner;
    return owner;
  }

  /** `a[f()] += 1` is written `at(a, f()).value = element.value + 1`. */
  at(items: Indexed, key: PropertyKey): Element {
    this.element = new Element(items, key);
    return this.element;
  }

  /** `x++` is written `recall(x = remember(x) + 1)`. */
  remember(old: unknown): unknown {
    this.olds.push(old);
    return old;
  }

  recall(): unknown {
    return this.olds.pop();
  }

  /** `++x` is written `same(x = x + 1)`, as a bracket could join it to the line before. */
  same(value: unknown): unknown {
    return value;
  }
}
