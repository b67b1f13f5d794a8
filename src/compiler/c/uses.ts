// Finds what a piece of the low IR mentions.
import type { DataType, Expression, Global, Initial, Local, Place, Setting, Space } from '../low/ir.ts';
import { childrenOf, type Node, nodesIn } from '../low/nodes.ts';

export function mentions(nodes: readonly (Node | undefined)[], local: Local): boolean {
  return nodes.some(
    (node) => node && (node.kind === 'local' ? node.local === local : mentions(childrenOf(node), local)),
  );
}

/** The local, the global or the target of which a place is a part. */
export function rootOf(place: Place): Exclude<Place, { kind: 'member' | 'element' }> {
  return place.kind === 'member' || place.kind === 'element' ? rootOf(place.of) : place;
}

export function spaceOf(place: Place): Space {
  const root = rootOf(place);
  if (root.kind !== 'target') return root.kind === 'global' ? root.global.space : 'ram';
  const { type } = root.pointer;
  if (typeof type === 'string') throw new Error(`A ${type} is used as a pointer.`);
  return type.space;
}

export function partsOf(initial: Initial | undefined): Expression[] {
  return initial ? (([initial] as unknown[]).flat(Infinity) as Expression[]) : [];
}

export function globalsIn(initial: Initial | undefined): Global[] {
  return nodesIn(partsOf(initial)).flatMap((node) => (node.kind === 'global' ? [node.global] : []));
}

/** The array at the end of a type, if a setting is its length. */
export function settledTail(type: DataType): { readonly item: DataType; readonly setting: Setting } | undefined {
  if (typeof type === 'string' || type.kind === 'pointer') return undefined;
  if (type.kind === 'array')
    return typeof type.length === 'string' ? { item: type.item, setting: type.length } : undefined;
  const last = type.members.at(-1);
  return last && settledTail(last.type);
}

export function dependsOnSettings({ type, initial }: Global): boolean {
  const isSettled = (node: Node): boolean =>
    node.kind === 'setting' || (node.kind === 'sizeOf' && !!settledTail(node.of));
  return !!settledTail(type) || nodesIn(partsOf(initial)).some(isSettled);
}
