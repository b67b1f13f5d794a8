// Tells the low IR's kinds of type apart.
import type { ArrayType, DataType, Scalar } from './ir.ts';

export function isScalar(type: DataType): type is Scalar {
  return typeof type === 'string' || type.kind === 'pointer';
}

export function isArray(type: DataType): type is ArrayType {
  return !isScalar(type) && type.kind === 'array';
}
