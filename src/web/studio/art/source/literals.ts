// Every sprite, map and tune that is written in a game's files.
import { UserError } from '../../../../kit/user-error.ts';
import type { Files } from '../../project/project.ts';
import { keyOf, ownerOf } from './names.ts';
import { usesIn } from './reader.ts';
import { computed } from './refusals.ts';
import { Score } from './score.ts';
import { Sheet } from './sheet.ts';
import { ancestorOf, indexOf, itemsOf, type Node, type Place, Source } from './syntax.ts';
import { TileGrid } from './tile-grid.ts';
import type { List, Maker, Text, Use } from './values.ts';

/** What an editor works on, or why there is none. */
export type Content = Sheet | TileGrid | Score | UserError;

export class Literal {
  readonly source: Source;
  /** Where its button stands. */
  readonly from: number;
  readonly to: number;
  /** Of the constant that it goes into, if there is one. */
  readonly name: string;
  /** With its place in a list, as in COURSES[2]. */
  readonly label: string;
  private read: Content | undefined;

  constructor(
    readonly use: Use,
    { source, node }: Place,
    private readonly make: (() => Content) | undefined,
  ) {
    this.source = source;
    this.from = node.name === 'ArgList' ? node.from + 1 : node.from;
    this.to = node.to;
    const owner = ownerOf(node);
    const list = ancestorOf(node, 'ArrayExpression');
    const item = owner && list && list.from > owner.from ? list.childAfter(node.from) : null;
    this.name = owner ? nameOf(source, owner) : '';
    this.label = item ? `${this.name}[${indexOf(item)}]` : this.name;
  }

  get maker(): Maker {
    return this.use.maker;
  }

  /** The text of those that hold it and its call: all that its editor can change. */
  get statements(): string {
    const { call } = this.use;
    const textAt = (source: Source, at: number): string => source.textOf(source.top.childAfter(at) ?? source.top);
    return textAt(this.source, this.from) + textAt(call.source, call.node.from);
  }

  get isComputed(): boolean {
    return !this.make;
  }

  get content(): Content {
    try {
      this.read ??= this.make?.() ?? computed();
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      this.read = error;
    }
    return this.read;
  }
}

/** A tile's picture goes by its tile, and a list of names by its first. */
function nameOf(source: Source, owner: Node): string {
  const [first, ...others] = owner.name.endsWith('Pattern') ? itemsOf(owner) : [owner];
  const tile = owner.parent?.name === 'Property' && source.textOf(owner) === 'sprite' && ownerOf(owner.parent);
  return first ? source.textOf(tile || first) + (others.length > 0 ? '…' : '') : '';
}

let last: { files: Files; sources: readonly Source[]; literals: readonly Literal[] } | undefined;

/** By file, and there from the top. */
export function literalsIn(files: Files): readonly Literal[] {
  if (last?.files === files) return last.literals;
  const sources = Object.entries(files)
    .filter(([name]) => name.endsWith('.ts'))
    .map(
      ([name, text]) => last?.sources.find((old) => old.name === name && old.text === text) ?? new Source(name, text),
    );
  const all = usesIn(sources).flatMap(literalsOf);
  const callOf = ({ use: { call } }: Literal): string => `${call.source.name} ${keyOf(call.node)}`;
  // A function that hands its parameter on is no mystery once a call of it is known.
  const explained = new Set(all.filter(({ isComputed }) => !isComputed).map(callOf));
  const byPlace = new Map<string, Literal>();
  for (const literal of all) {
    const key = `${literal.source.name} ${literal.from}`;
    const isBetter = !byPlace.has(key) || rankOf(literal) > rankOf(byPlace.get(key) as Literal);
    if (isBetter && !(literal.isComputed && explained.has(callOf(literal)))) byPlace.set(key, literal);
  }
  const literals = [...byPlace.values()].sort(
    (a, b) => sources.indexOf(a.source) - sources.indexOf(b.source) || a.from - b.from,
  );
  last = { files, sources, literals };
  return literals;
}

/** Of several uses of one text, the one that is known best counts, and a sheet counts as its frames. */
function rankOf({ use, isComputed }: Literal): number {
  return isComputed ? 0 : (use.given.every(Boolean) ? 3 : 1) + (use.maker === 'frames' ? 1 : 0);
}

function literalsOf(use: Use): Literal[] {
  const { maker, call } = use;
  const [first] = use.given;
  const list = call.node.getChild('ArgList');
  if (!list || (use.given.length === 0 && maker !== 'tune')) return [];
  const written = (art: Text): Literal => new Literal(use, art, () => contentOf(art, use));
  if (first?.kind === 'text') return [written(first)];
  if (first?.kind === 'list' && first.place && maker === 'level')
    return [new Literal(use, first.place, () => contentOf(first, use))];
  if (maker === 'tune' && (use.given.length === 0 || first?.kind === 'list')) {
    const place = pairsOf(use, list);
    return [new Literal(use, place, () => new Score({ kind: 'pairs', ...place }, use))];
  }
  const parts = first?.kind === 'joined' ? first.parts.filter(({ text }) => text.trim()).map(written) : [];
  const editable = parts.filter(({ content }) => !(content instanceof UserError));
  return [...editable, new Literal(use, { source: call.source, node: list }, undefined)];
}

/** The call's own brackets, or the list that is spread into them. */
function pairsOf({ call, given: [first] }: Use, list: Node): Place {
  const isSpread = itemsOf(list)[0]?.name === 'Spread' && itemsOf(list).length === 2;
  const pair = isSpread && first?.kind === 'list' ? first.place : undefined;
  const around = pair?.node.parent;
  if (pair && around?.name === 'ArrayExpression') return { source: pair.source, node: around };
  return { source: call.source, node: list };
}

function contentOf(art: Text | List, use: Use): Content {
  if (art.kind === 'list' || use.maker === 'level') return new TileGrid(art, use);
  return use.maker === 'tune' ? new Score(art, use) : new Sheet(art, use);
}
