// Products, quotients and work on memory that are too long to put in line. Each text is linked only when it is used.
// Operands are in r25 downwards and results in r24 or r25:r22, unless a comment says otherwise.
import { IO_START, SPH, SPL, SREG } from '../chips.ts';

const NEGATE_32 = `
negate32:
  com r25 $ com r24 $ com r23 $ neg r22
  sbci r23, -1 $ sbci r24, -1 $ sbci r25, -1
  ret`;

const MULTIPLY_16 = `
multiply16:            ; r25:r22 = r27:r26 * r19:r18
  mul r26, r18 $ movw r22, r0
  mul r27, r19 $ movw r24, r0
  mul r26, r19 $ add r23, r0 $ adc r24, r1 $ adc r25, zero
  mul r27, r18 $ add r23, r0 $ adc r24, r1 $ adc r25, zero
  ret`;

const MULTIPLY_16_SIGNED = `
multiplySigned16:      ; a negative operand counted 65536 too much
  rcall multiply16
  sbrs r27, 7 $ rjmp .second
  sub r24, r18 $ sbc r25, r19
.second:
  sbrs r19, 7 $ ret
  sub r24, r26 $ sbc r25, r27
  ret`;

const MULTIPLY_32 = `
multiply32:            ; r25:r22 *= r21:r18
  movw r26, r22
  mul r24, r18 $ movw r30, r0
  mul r24, r19 $ add r31, r0
  mul r25, r18 $ add r31, r0
  mul r26, r20 $ add r30, r0 $ adc r31, r1
  mul r26, r21 $ add r31, r0
  mul r27, r20 $ add r31, r0
  rcall multiply16
  add r24, r30 $ adc r25, r31
  ret`;

const MULTIPLY_32_BY_8 = `
multiply32By8:         ; r25:r22 *= r18
  mul r25, r18 $ mov r25, r0
  mul r24, r18 $ mov r24, r0 $ add r25, r1
  mul r23, r18 $ mov r23, r0 $ add r24, r1 $ adc r25, zero
  mul r22, r18 $ mov r22, r0 $ add r23, r1 $ adc r24, zero $ adc r25, zero
  ret`;

/** Shifts r25:r22 by r18 places, a byte at a time while it can. */
const shift = (name: string, byByte: string, byBit: string): string => `
.byte:
  ${byByte}
${name}32:
  subi r18, 8 $ brcc .byte
  subi r18, -8 $ breq .done
.bit:
  ${byBit}
  dec r18 $ brne .bit
.done:
  ret`;

const DOWN_A_BYTE = 'mov r22, r23 $ mov r23, r24 $ mov r24, r25';
const SHIFTS = [
  shift(
    'shiftLeft',
    'mov r25, r24 $ mov r24, r23 $ mov r23, r22 $ ldi r22, 0',
    'lsl r22 $ rol r23 $ rol r24 $ rol r25',
  ),
  shift('shiftRight', `${DOWN_A_BYTE} $ ldi r25, 0`, 'lsr r25 $ ror r24 $ ror r23 $ ror r22'),
  shift('shiftSigned', `${DOWN_A_BYTE} $ lsl r25 $ sbc r25, r25`, 'asr r25 $ ror r24 $ ror r23 $ ror r22'),
];

// Each division shifts the dividend into the remainder a bit at a time, and the quotient, inverted, in behind it.

const DIVIDE_8 = `
divide8:               ; r24 /= r22, with the remainder in r26
  ldi r23, 8 $ mov r26, zero
  lsl r24
.bit:
  rol r26
  cp r26, r22 $ brlo .next
  sub r26, r22
.next:
  rol r24
  dec r23 $ brne .bit
  com r24
  ret`;

const DIVIDE_16 = `
divide16:              ; r25:r24 /= r23:r22, with the remainder in r27:r26
  ldi r21, 16 $ movw r26, zero
  cp r25, r22 $ cpc zero, r23 $ brsh .start
  mov r26, r25 $ mov r25, r24 $ ldi r24, 255 $ ldi r21, 8
.start:
  sec $ rol r24 $ rol r25
.bit:
  rol r26 $ rol r27
  cp r26, r22 $ cpc r27, r23 $ brlo .next
  sub r26, r22 $ sbc r27, r23
.next:
  rol r24 $ rol r25
  dec r21 $ brne .bit
  com r24 $ com r25
  ret`;

const DIVIDE_16_SIGNED = `
divideSigned16:
  bst r25, 7           ; the sign of the remainder
  mov r0, r25 $ eor r0, r23
  brtc .divisor
  neg r25 $ neg r24 $ sbc r25, zero
.divisor:
  sbrs r23, 7 $ rjmp .divide
  neg r23 $ neg r22 $ sbc r23, zero
.divide:
  rcall divide16
  brtc .quotient
  neg r27 $ neg r26 $ sbc r27, zero
.quotient:
  sbrs r0, 7 $ ret
  neg r25 $ neg r24 $ sbc r25, zero
  ret`;

const DIVIDE_32 = `
divide32:              ; r25:r22 /= r21:r18, with the remainder in r31:r30:r27:r26
  ldi r26, 4 $ mov r1, r26
  movw r26, zero $ movw r30, zero
.byte:                 ; the quotient's leading zeros go a byte at a time
  cp r25, r18 $ cpc r26, r19 $ cpc r27, r20 $ cpc r30, r21 $ brsh .start
  mov r31, r30 $ mov r30, r27 $ mov r27, r26 $ mov r26, r25
  mov r25, r24 $ mov r24, r23 $ mov r23, r22 $ ldi r22, 255
  dec r1 $ brne .byte
  rjmp .done
.start:
  lsl r1 $ lsl r1 $ lsl r1
  sec $ rol r22 $ rol r23 $ rol r24 $ rol r25
.bit:
  rol r26 $ rol r27 $ rol r30 $ rol r31
  cp r26, r18 $ cpc r27, r19 $ cpc r30, r20 $ cpc r31, r21 $ brlo .next
  sub r26, r18 $ sbc r27, r19 $ sbc r30, r20 $ sbc r31, r21
.next:
  rol r22 $ rol r23 $ rol r24 $ rol r25
  dec r1 $ brne .bit
.done:
  com r22 $ com r23 $ com r24 $ com r25
  ret`;

const DIVIDE_32_SIGNED = `
divideSigned32:
  bst r25, 7           ; the sign of the remainder
  mov r0, r25 $ eor r0, r21
  sbrc r25, 7 $ rcall negate32
  sbrs r21, 7 $ rjmp .divide
  com r21 $ com r20 $ com r19 $ neg r18
  sbci r19, -1 $ sbci r20, -1 $ sbci r21, -1
.divide:
  rcall divide32
  brtc .quotient
  com r31 $ com r30 $ com r27 $ neg r26
  sbci r27, -1 $ sbci r30, -1 $ sbci r31, -1
.quotient:
  sbrc r0, 7 $ rjmp negate32
  ret`;

const CLEAR = `
.byte:
  st X+, zero
clear:                 ; r25:r24 bytes at X
  sbiw r24, 1 $ brcc .byte
  ret`;

const COPY = `
.byte:
  lpm r0, Z+ $ st X+, r0
copy:                  ; r25:r24 bytes from flash at Z to X
  sbiw r24, 1 $ brcc .byte
  ret`;

/** Reads from Z into `registers`: from flash if Z's top bit is set, and otherwise from RAM. */
const readEither = (...registers: number[]): string => `
readEither${registers.length * 8}:
  sbrs r31, 7 $ rjmp .ram
  andi r31, 127
  ${registers.map((register) => `lpm r${register}, Z+`).join(' $ ')}
  ret
.ram:
  ${registers.map((register) => `ld r${register}, Z+`).join(' $ ')}
  ret`;

const ABANDON = `
abandon:               ; returns 1 from the attempt whose stack is r25:r24
  in r0, ${SREG - IO_START} $ cli
  out ${SPH - IO_START}, r25 $ out ${SREG - IO_START}, r0 $ out ${SPL - IO_START}, r24
  ldi r24, 1
  ret`;

const PAUSE = `
.microsecond:          ; 16 cycles a round
  ldi r25, 4
.wait:
  dec r25 $ brne .wait
  clc
pause:
  subi r24, 1 $ brcc .microsecond
  ret`;

export const INTEGER_ROUTINES = [
  ...[NEGATE_32, MULTIPLY_16, MULTIPLY_16_SIGNED, MULTIPLY_32, MULTIPLY_32_BY_8, ...SHIFTS],
  ...[DIVIDE_8, DIVIDE_16, DIVIDE_16_SIGNED, DIVIDE_32, DIVIDE_32_SIGNED],
  ...[CLEAR, COPY, readEither(24), readEither(24, 25), readEither(22, 23, 24, 25), ABANDON, PAUSE],
];
