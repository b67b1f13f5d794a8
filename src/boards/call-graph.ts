// The deepest that the stack can get, from what each routine of an image puts on it.

export interface StackUse {
  /** With no call that recurs under way. */
  readonly fixed: number;
  /** What each such call adds at most. The compiled code counts them, and stops at a limit. */
  readonly perLevel: number;
}

export interface RoutineStack<Routine> {
  /** The most that it has on the stack itself. */
  readonly own: number;
  /** For each routine that it calls, the most that it has there at such a call, the return address included. */
  readonly calls: ReadonlyMap<Routine, number>;
}

export function stackFrom<Routine>(entry: Routine, examine: (routine: Routine) => RoutineStack<Routine>): StackUse {
  const routines = new Map([[entry, examine(entry)]]);
  for (const { calls } of routines.values()) {
    for (const callee of calls.keys()) if (!routines.has(callee)) routines.set(callee, examine(callee));
  }
  const stackOf = (routine: Routine): RoutineStack<Routine> => routines.get(routine) as RoutineStack<Routine>;
  const reached = new Map([...routines].map(([routine, { calls }]) => [routine, new Set(calls.keys())]));
  for (const below of reached.values())
    for (const callee of below) for (const next of stackOf(callee).calls.keys()) below.add(next);

  let perLevel = 0;
  const depths = new Map<Routine, number>();
  const depthOf = (routine: Routine): number => {
    const circle = [...(reached.get(routine) ?? [])].filter((other) => reached.get(other)?.has(routine)).map(stackOf);
    const { own, calls } = stackOf(routine);
    if (circle.length === 0) return Math.max(own, ...[...calls].map(([callee, depth]) => depth + known(callee)));
    // Between two calls that are counted, each routine of a circle runs once at most.
    const round = circle.reduce((sum, each) => sum + Math.max(each.own, ...each.calls.values()), 0);
    const outside = circle
      .flatMap((each) => [...each.calls.keys()])
      .filter((callee) => !circle.includes(stackOf(callee)));
    perLevel = Math.max(perLevel, round);
    return round + Math.max(0, ...outside.map(known));
  };
  const known = (routine: Routine): number => {
    if (!depths.has(routine)) depths.set(routine, depthOf(routine));
    return depths.get(routine) as number;
  };
  return { fixed: known(entry), perLevel };
}
