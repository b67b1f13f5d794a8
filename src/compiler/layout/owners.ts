// Which game each object of the snapshot belongs to. A launch puts a game's objects back as set-up left them, and games
// share their RAM. The entry module names the games by passing them to `overlay`.
import type { Analysis } from '../analysis/analysis.ts';
import { type HeapObject, isList } from '../analysis/objects.ts';

/** What several games can reach, such as a top-level `let`, is 'shared', and every launch puts it back. */
export type Owner = HeapObject | 'shared' | 'kit';

export class Owners {
  readonly games: readonly HeapObject[];
  private readonly owners = new Map<HeapObject, Owner>();

  constructor({ snapshot, setUp, named }: Analysis) {
    this.games = [...snapshot.known].filter(({ source }) => setUp.isGame(source));
    for (const game of this.games) this.claim(game, game);
    for (const [object, role] of named) {
      if (!this.games.includes(object)) this.claim(object, role === 'author' || role === 'game' ? 'shared' : 'kit');
    }
  }

  of(object: HeapObject): Owner {
    const owner = this.owners.get(object) ?? 'shared';
    if (this.games.length === 0) return 'kit';
    return owner === 'shared' && this.games.length === 1 ? this.games[0] : owner;
  }

  /** Whether only a game's own state leads to it. */
  isState(object: HeapObject): boolean {
    return typeof this.owners.get(object) === 'object';
  }

  private claim(root: HeapObject, claimant: Owner): void {
    const pending = new Set([root]);
    for (const object of pending) {
      const owner = this.owners.get(object);
      if (owner === claimant || owner === 'kit' || (owner === 'shared' && claimant !== 'kit')) continue;
      this.owners.set(object, owner && claimant !== 'kit' ? 'shared' : claimant);
      for (const part of partsOfSnapshot(object)) if (!this.games.includes(part)) pending.add(part);
    }
  }
}

/** The objects that set-up left in those of an object's slots that the program has looked at. */
export function partsOfSnapshot(object: HeapObject): HeapObject[] {
  const values = isList(object)
    ? (object.initialItems ?? [])
    : [...object.slots.values()].map(({ initial }) => initial);
  return values.flatMap((value) => value?.objects ?? []);
}
