// A board would keep for ever the time at which its firmware was built, so an author's set-up code gets clocks that refuse.

function refuse(): never {
  throw Object.assign(new Error('The clock was read at set-up.'), { name: 'ClockAtSetUp' });
}

/** A date that is written out is a constant like any other. */
const StoppedDate = new Proxy(Date, {
  apply: refuse,
  construct: (target, operands) => (operands.length === 0 ? refuse() : Reflect.construct(target, operands)),
  get: (target, key) => (key === 'now' ? refuse : Reflect.get(target, key)),
});

export const STOPPED_CLOCKS = { Date: StoppedDate, performance: { now: refuse } };
