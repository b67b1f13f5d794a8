// Gives each byte a place. The bytes with most to lose for the room that they take choose first. Then each tries to move,
// turning out whatever is in its way if the whole routine is cheaper for it.
import { sum } from '../flow.ts';
import { ALLOCATABLE, bit, FIRST_SLOT, has, NOWHERE } from '../machine/registers.ts';
import { type Node, SPILLED } from './costs.ts';

const ROUNDS = 3;
const MOST_TURNED_OUT = 5;
const MOVES_TRIED = 3;
/** Less than any real gain, so that ties stay as they are. */
const LEAST_GAIN = 0.01;

/** A byte alone, or two that should be a pair. */
interface Group {
  readonly nodes: readonly Node[];
  readonly splitCost: number;
}

interface Choice {
  readonly places: readonly number[];
  readonly cost: number;
}

const PLACES = [...ALLOCATABLE, SPILLED];
const PAIRS = ALLOCATABLE.filter((register) => register % 2 === 0);

/** `changed` are the registers that the routine's callees change anyway. Returns where its spilled bytes end. */
export function allocate(nodes: readonly Node[], changed: number, firstSlot: number): number {
  for (const { costs } of nodes) {
    for (const [rank, register] of ALLOCATABLE.entries())
      costs[register] += rank / 2000 + (has(changed, register) ? 0 : 0.02);
  }
  const groups = groupsOf(nodes);
  const groupOf = new Map(groups.flatMap((group) => group.nodes.map((node) => [node, group])));
  const urgency = ({ nodes }: Group) =>
    sum(nodes, ({ costs, neighbours }) => costs[SPILLED] / (neighbours.length + 2)) / nodes.length;
  groups.sort((a, b) => urgency(b) - urgency(a));
  for (const group of groups) put(group, bestFor(group).places);
  for (let round = 0; round < ROUNDS; round++)
    if (groups.filter((group) => improve(group, groupOf)).length === 0) break;
  return numberSlots(nodes, firstSlot);
}

function groupsOf(nodes: readonly Node[]): Group[] {
  const pairs = nodes.flatMap((low) => [...low.highs].map(([high, splitCost]) => ({ nodes: [low, high], splitCost })));
  const alone = new Set(nodes);
  const chosen = pairs
    .sort((a, b) => b.splitCost - a.splitCost)
    .filter(({ nodes }) => nodes.every((node) => alone.has(node)) && nodes.every((node) => alone.delete(node)));
  return [...chosen, ...[...alone].map((node) => ({ nodes: [node], splitCost: 0 }))];
}

function put({ nodes }: Group, places: readonly number[] = []): void {
  for (const [index, node] of nodes.entries()) node.place = places[index] ?? NOWHERE;
}

/** Against the nodes that have places. */
function costOfNode({ costs, copies }: Node, place: number): number {
  let cost = costs[place];
  for (const [other, weight] of copies)
    if (other.place !== NOWHERE && (other.place !== place || place === SPILLED)) cost += weight;
  return cost;
}

function choiceOf({ nodes, splitCost }: Group, places: readonly number[]): Choice {
  const [low, high] = places;
  if (nodes.length === 1) return { places, cost: costOfNode(nodes[0], low) };
  const isPair = high === low + 1 && low % 2 === 0 && low !== SPILLED;
  return { places, cost: costOfNode(nodes[0], low) + costOfNode(nodes[1], high) + (isPair ? 0 : splitCost) };
}

function takenFrom({ neighbours }: Node): number {
  let taken = 0;
  for (const { place } of neighbours) if (place !== NOWHERE && place !== SPILLED) taken |= bit(place);
  return taken;
}

function cheapestPlace(node: Node, taken: number): number {
  let [best, least] = [SPILLED, Number.POSITIVE_INFINITY];
  for (const place of PLACES) {
    const cost = place === SPILLED || !has(taken, place) ? costOfNode(node, place) : Number.POSITIVE_INFINITY;
    if (cost < least) [best, least] = [place, cost];
  }
  return best;
}

/** The cheapest free places for a group that has none. */
function bestFor(group: Group): Choice {
  const [low, high] = group.nodes;
  const taken = group.nodes.map(takenFrom);
  const first = cheapestPlace(low, taken[0]);
  if (!high) return choiceOf(group, [first]);
  let best = choiceOf(group, [first, cheapestPlace(high, taken[1] | (first === SPILLED ? 0 : bit(first)))]);
  for (const register of PAIRS) {
    if (has(taken[0], register) || has(taken[1], register + 1)) continue;
    const choice = choiceOf(group, [register, register + 1]);
    if (choice.cost < best.cost) best = choice;
  }
  return best;
}

/** Takes a group's places away, and returns them. */
function lift(group: Group): Choice {
  const places = group.nodes.map(({ place }) => place);
  put(group);
  return choiceOf(group, places);
}

function improve(group: Group, groupOf: ReadonlyMap<Node, Group>): boolean {
  const old = lift(group);
  const free = bestFor(group);
  const fallback = free.cost < old.cost - LEAST_GAIN ? free : old;
  const wishes = (
    group.nodes.length === 1 ? ALLOCATABLE.map((register) => [register]) : PAIRS.map((low) => [low, low + 1])
  )
    .map((places) => choiceOf(group, places))
    .filter(({ cost }) => cost < fallback.cost - 0.1)
    .sort((a, b) => a.cost - b.cost);
  const isTaken = wishes.slice(0, MOVES_TRIED).some(({ places }) => {
    const inTheWay = group.nodes.flatMap(({ neighbours }, index) =>
      neighbours.filter(({ place }) => place === places[index]),
    );
    return turnOut(group, fallback, places, [...new Set(inTheWay.map((node) => groupOf.get(node) as Group))]);
  });
  if (!isTaken) put(group, fallback.places);
  return isTaken || fallback !== old;
}

/** Puts a lifted group in the places of others, and those elsewhere, if that is cheaper than its fallback. */
function turnOut(group: Group, fallback: Choice, places: readonly number[], others: readonly Group[]): boolean {
  if (others.length > MOST_TURNED_OUT) return false;
  const before = others.map(lift);
  let cost = choiceOf(group, places).cost;
  put(group, places);
  for (const other of others) {
    const choice = bestFor(other);
    put(other, choice.places);
    cost += choice.cost;
  }
  if (cost < fallback.cost + sum(before, (choice) => choice.cost) - LEAST_GAIN) return true;
  put(group);
  for (const [index, other] of others.entries()) put(other, before[index].places);
  return false;
}

function numberSlots(nodes: readonly Node[], firstSlot: number): number {
  const slots = new Map<Node, number>();
  for (const node of nodes.filter(({ place }) => place === SPILLED)) {
    const taken = new Set(node.neighbours.map((other) => slots.get(other)));
    let slot = firstSlot;
    while (taken.has(slot)) slot++;
    const copied = [...node.copies.keys()].map((other) => slots.get(other));
    slots.set(node, copied.find((each) => each !== undefined && !taken.has(each)) ?? slot);
  }
  for (const [node, slot] of slots) node.place = FIRST_SLOT + slot;
  return Math.max(firstSlot - 1, ...slots.values()) + 1;
}
