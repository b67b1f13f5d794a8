// The C that stands before a program: macros that hide what differs between processors, and small functions.
import { FLASH_MARK, type Space } from '../low/ir.ts';

export const NOTICE = '// Translated from TypeScript by oledcade. Change the TypeScript, not this file.';

export const PRELUDE = `#include <stddef.h>

// Constants stay in flash, which on an AVR has addresses of its own. A pointer that may be to either has a mark for flash.
#ifdef __AVR__
#define FLASH __flash
#define FLASH_MARK 0x${FLASH_MARK.toString(16)}
#define ALIGNMENT 1
#else
#define FLASH
#define FLASH_MARK 0
#define ALIGNMENT sizeof(void *)
#endif
#define IN_EITHER(pointer) ((uintptr_t)(pointer) + FLASH_MARK)
#define IN_FLASH(pointer) ((uintptr_t)(pointer) - FLASH_MARK)
#define ALIGNED __attribute__((aligned(ALIGNMENT)))
#define ALIASED __attribute__((may_alias))
#define UNUSED __attribute__((unused))
#if __GNUC__ >= 7
#define FALL_THROUGH __attribute__((fallthrough))
#else
#define FALL_THROUGH
#endif

// TypeScript may hold a test that always passes, or count with a boolean, and each comparison's signs are proved safe.
// The first two lines are for compilers that lack some of the others.
#pragma GCC diagnostic ignored "-Wpragmas"
#pragma GCC diagnostic ignored "-Wunknown-warning-option"
#pragma GCC diagnostic ignored "-Wtype-limits"
#pragma GCC diagnostic ignored "-Wstrict-overflow"
#pragma GCC diagnostic ignored "-Wsign-compare"
#pragma GCC diagnostic ignored "-Wtautological-compare"
#pragma GCC diagnostic ignored "-Wbool-compare"
#pragma GCC diagnostic ignored "-Wbool-operation"`;

export const FLOATS = `// Each step with floats is rounded, so that every target gets the same result.
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(__FP_FAST_FMAF)
#pragma GCC optimize("fp-contract=off")
#endif
#define INFINITE __builtin_inff()`;

export const ATTEMPTS = `#include <setjmp.h>

// The variables that an attempt changes are volatile, and no others can be lost.
#pragma GCC diagnostic ignored "-Wclobbered"
static jmp_buf attempt_start;`;

export interface Helper {
  readonly name: string;
  readonly text: string;
}

function helper(result: string, name: string, parameters: string, ...body: string[]): Helper {
  const inside = body.length === 1 ? ` ${body[0]} ` : `\n${body.map((line) => `  ${line}\n`).join('')}`;
  return { name, text: `static inline ${result} ${name}(${parameters}) {${inside}}` };
}

const suffixOf = (type: string): string => type.replace(/_t$/, '');

export function extreme(which: 'min' | 'max', type: string): Helper {
  return helper(
    type,
    `${which}_${suffixOf(type)}`,
    `${type} a, ${type} b`,
    `return a ${which === 'min' ? '<' : '>'} b ? a : b;`,
  );
}

/** For a signed type. The result has that type or, as `size_`, the unsigned one. */
export function absolute(type: string, isUnsigned: boolean): Helper {
  const result = isUnsigned ? `u${type}` : type;
  return helper(
    result,
    `${isUnsigned ? 'size' : 'abs'}_${suffixOf(type)}`,
    `${type} a`,
    `return a < 0 ? (${result})-(u${type})a : (${result})a;`,
  );
}

/** For a signed type whose lowest value may be divided by -1, which C leaves undefined. */
export function division(operator: string, type: string): Helper {
  const [name, special] = operator === '/' ? ['divide', `(${type})-(u${type})a`] : ['modulo', '0'];
  return helper(
    type,
    `${name}_${suffixOf(type)}`,
    `${type} a, ${type} b`,
    `return b == -1 ? ${special} : a ${operator} b;`,
  );
}

/**
 * For a byte, and a constant that is no power of two. An AVR has no divider, and avr-gcc's loop takes three times as long as two products do. The
 * reciprocal errs by less than 1/256, which changes no quotient.
 */
export function byteDivision(operator: string): Helper {
  const name = operator === '/' ? 'QUOTIENT' : 'REMAINDER';
  const { text } = helper(
    'uint8_t',
    `byte_${name.toLowerCase()}`,
    `uint8_t a, ${operator === '/' ? '' : 'uint8_t b, '}uint8_t high, uint8_t low`,
    'uint8_t quotient = (uint16_t)((unsigned)a * high + (uint8_t)((unsigned)a * low >> 8)) >> 8;',
    `return ${operator === '/' ? 'quotient' : 'a - quotient * b'};`,
  );
  const reciprocal = '(65535u / (b) + 1)';
  const operands = `a, ${operator === '/' ? '' : 'b, '}${reciprocal} >> 8, ${reciprocal} & 255`;
  return { name, text: `${text}\n#define ${name}(a, b) byte_${name.toLowerCase()}(${operands})` };
}

export const BITS_OF = helper(
  'uint32_t',
  'bits_of',
  'float value',
  'union { float value; uint32_t bits; } both = {value};',
  'return both.bits;',
);
export const FLOAT_FROM = helper(
  'float',
  'float_from',
  'uint32_t bits',
  'union { uint32_t bits; float value; } both = {bits};',
  'return both.value;',
);

/** `x + 0`, which turns -0 into 0. gcc 12 folds `-(float)n + 0.0f` into `-(float)n`, which does not. */
export const PLUS_ZERO = helper('float', 'plus_zero', 'float value', 'return value == 0 ? 0.0f : value;');

/** Reads through an 'either' pointer. */
export function reader(type: string): Helper {
  return helper(
    type,
    `read_${suffixOf(type)}`,
    'const void *at',
    `typedef ${type} ALIASED item_t;`,
    'if ((uintptr_t)at & FLASH_MARK) return *(const FLASH item_t *)IN_FLASH(at);',
    'return *(const item_t *)at;',
  );
}

/** The one for 'either' needs the reader of bytes. */
export function copier(space: Space): Helper {
  const source = `const ${space === 'flash' ? 'FLASH ' : ''}`;
  const byte = space === 'either' ? 'read_uint8(next++)' : '*next++';
  return helper(
    'void',
    `copy_from_${space}`,
    `void *to, ${source}void *from, size_t size`,
    `${source}uint8_t *next = (${source}uint8_t *)from;`,
    `for (uint8_t *at = (uint8_t *)to; size > 0; size--) *at++ = ${byte};`,
  );
}
