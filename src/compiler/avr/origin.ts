import type { Procedure } from '../low/ir.ts';

/** Where code was written, and through which calls it was inlined to where it is. */
export interface Origin {
  readonly procedure: Procedure;
  readonly caller?: Origin;
}

/** From the innermost. */
export function proceduresOf(origin: Origin | undefined): Procedure[] {
  return origin ? [origin.procedure, ...proceduresOf(origin.caller)] : [];
}

/** Gives each origin in a callee its twin for one call that is inlined. */
export function inlinedAt(call: Origin | undefined): (origin: Origin | undefined) => Origin | undefined {
  const twins = new Map<Origin, Origin>();
  return function twinOf(origin): Origin | undefined {
    if (!origin) return call;
    if (!twins.has(origin)) twins.set(origin, { procedure: origin.procedure, caller: twinOf(origin.caller) });
    return twins.get(origin);
  };
}
