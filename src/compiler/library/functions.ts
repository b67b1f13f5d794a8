export function bind<Self, Operands extends unknown[], Result>(
  work: (this: Self, ...operands: Operands) => Result,
  self: Self,
): (...operands: Operands) => Result {
  return (...operands) => work.call(self, ...operands);
}
