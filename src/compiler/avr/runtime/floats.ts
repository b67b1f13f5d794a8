// IEEE 754 single precision, rounded to nearest and to even on a tie, with denormals and infinities. No operand is NaN,
// and an operation that would give NaN gives some number. A is r25:r22 and takes the result, and B is r21:r18.
//
// While a number is in pieces, the T flag is its sign and r24:r22 its 24 bits. r26 holds the bits below those, and its
// lowest bit stays set if any that was shifted out was set.

const PACK = `
floatPack:             ; r25 is the exponent, and is 1 for a denormal
  lsl r24 $ brcs .normal
  ldi r25, 0
.normal:
  lsr r25 $ ror r24
  lsl r26 $ brcc .sign $ brne .up
  sbrs r22, 0 $ rjmp .sign
.up:                   ; a carry runs on into the exponent, as far as infinity
  subi r22, -1 $ sbci r23, -1 $ sbci r24, -1 $ sbci r25, -1
.sign:
  bld r25, 7
  ret
floatInfinity:
  ldi r25, 127 $ ldi r24, 128 $ movw r22, zero
  rjmp .sign
floatZero:
  movw r24, zero $ movw r22, zero
  rjmp .sign`;

const ADD = `
floatSubtract:
  subi r21, 128
floatAdd:
  mov r27, r25 $ eor r27, r21          ; the top bit says that the signs differ
  bst r25, 7
  lsl r24 $ rol r25 $ lsl r20 $ rol r21
  cp r22, r18 $ cpc r23, r19 $ cpc r24, r20 $ cpc r25, r21 $ brsh .ordered
  movw r0, r22 $ movw r22, r18 $ movw r18, r0
  movw r0, r24 $ movw r24, r20 $ movw r20, r0
  bld r0, 7 $ eor r0, r27 $ bst r0, 7
.ordered:                              ; A is the larger
  cpi r25, 255 $ breq floatInfinity
  cp zero, r25 $ ror r24 $ cpi r25, 1 $ adc r25, zero
  cp zero, r21 $ ror r20 $ cpi r21, 1 $ adc r21, zero
  ldi r26, 0
  sub r21, r25 $ breq .aligned
  cpi r21, -25 $ brlo floatPack        ; B is less than a quarter of A's last place
.byte:
  cpi r21, -7 $ brsh .bit
  cp zero, r26 $ mov r26, r18 $ brcc .kept
  ori r26, 1
.kept:
  mov r18, r19 $ mov r19, r20 $ ldi r20, 0
  subi r21, -8 $ brne .byte
  rjmp .aligned
.bit:
  lsr r20 $ ror r19 $ ror r18 $ ror r26 $ brcc .counted
  ori r26, 1
.counted:
  inc r21 $ brne .bit
.aligned:
  sbrc r27, 7 $ rjmp .differ
  add r22, r18 $ adc r23, r19 $ adc r24, r20 $ brcc floatPack
  ror r24 $ ror r23 $ ror r22 $ ror r26 $ brcc .halved
  ori r26, 1
.halved:
  inc r25 $ cpi r25, 255 $ brne floatPack
  rjmp floatInfinity
.differ:
  neg r26 $ sbc r22, r18 $ sbc r23, r19 $ sbc r24, r20 $ brne .normalise
  ldi r25, 0
  ret
.double:
  dec r25 $ lsl r26 $ rol r22 $ rol r23 $ rol r24
.normalise:
  brmi floatPack
  cpi r25, 1 $ brne .double
  rjmp floatPack`;

const UNPACK_AND_SCALE = `
floatUnpack:           ; leaves the exponents in r25 and r21, and in X and Z once the top bits of all but 0 are set
  mov r0, r25 $ eor r0, r21 $ bst r0, 7
  ldi r27, 0 $ ldi r31, 0
  lsl r24 $ rol r25 $ mov r26, r25 $ breq .smallA
  sec $ ror r24
.second:
  lsl r20 $ rol r21 $ mov r30, r21 $ breq .smallB
  sec $ ror r20
.done:
  ret
.smallA:
  lsr r24 $ cpc r23, zero $ cpc r22, zero $ breq .second
  ldi r26, 1
.doubleA:
  sbiw r26, 1 $ lsl r22 $ rol r23 $ rol r24 $ brpl .doubleA
  rjmp .second
.smallB:
  lsr r20 $ cpc r19, zero $ cpc r18, zero $ breq .done
  ldi r30, 1
.doubleB:
  sbiw r30, 1 $ lsl r18 $ rol r19 $ rol r20 $ brpl .doubleB
  ret

.halve:
  lsr r24 $ ror r23 $ ror r22 $ ror r26 $ brcc .halved
  ori r26, 1
.halved:
  adiw r30, 1
floatScale:            ; packs a number whose exponent, in Z, may be out of range
  cp zero, r30 $ cpc zero, r31 $ brge .halve
  mov r25, r30
  cpi r30, 255 $ cpc r31, zero $ brlo floatPack
  rjmp floatInfinity`;

const MULTIPLY = `
floatMultiply:
  rcall floatUnpack
  cpi r25, 255 $ breq floatInfinity
  cpi r21, 255 $ breq floatInfinity
  mov r0, r24 $ and r0, r20 $ brpl floatZero
  add r30, r26 $ adc r31, r27 $ subi r30, 126 $ sbci r31, 0
  ldi r26, 0 $ ldi r25, 0              ; the product builds up in r18:r27:r25:r26, and r21 notes any bit below
  mul r22, r18 $ mov r21, r0 $ mov r27, r1
  mul r22, r19 $ add r27, r0 $ adc r26, r1
  mul r23, r18 $ add r27, r0 $ adc r26, r1 $ adc r25, zero
  or r21, r27 $ ldi r27, 0
  mul r22, r20 $ add r26, r0 $ adc r25, r1 $ adc r27, zero
  mul r23, r19 $ add r26, r0 $ adc r25, r1 $ adc r27, zero
  mul r24, r18 $ add r26, r0 $ adc r25, r1 $ adc r27, zero
  ldi r18, 0
  mul r23, r20 $ add r25, r0 $ adc r27, r1 $ adc r18, zero
  mul r24, r19 $ add r25, r0 $ adc r27, r1 $ adc r18, zero
  mul r24, r20 $ add r27, r0 $ adc r18, r1
  mov r22, r25 $ mov r23, r27 $ mov r24, r18 $ brmi .normal
  lsl r26 $ rol r22 $ rol r23 $ rol r24 $ sbiw r30, 1
.normal:
  cpse r21, zero $ ori r26, 1
  rjmp floatScale`;

const DIVIDE = `
floatDivide:
  rcall floatUnpack
  cpi r25, 255 $ breq floatInfinity
  cpi r21, 255 $ breq floatZero
  tst r20 $ brpl floatInfinity
  tst r24 $ brpl floatZero
  sub r26, r30 $ sbc r27, r31 $ movw r30, r26 $ subi r30, -127 $ sbci r31, -1
  cp r22, r18 $ cpc r23, r19 $ cpc r24, r20 $ brsh .first
  lsl r22 $ rol r23 $ rol r24 $ sbiw r30, 1
.first:                                ; the quotient's first bit is now 1, and 24 more follow
  sub r22, r18 $ sbc r23, r19 $ sbc r24, r20
  rcall .byte $ mov r25, r26
  rcall .byte $ mov r27, r26
  rcall .byte
  mov r21, r22 $ or r21, r23 $ or r21, r24
  mov r24, r25 $ mov r23, r27 $ mov r22, r26 $ ldi r26, 0
  sec $ ror r24 $ ror r23 $ ror r22 $ ror r26
  cpse r21, zero $ ori r26, 1
  rjmp floatScale
.byte:                                 ; the 1 falls out of r26 after eight bits
  ldi r26, 1
.bit:
  lsl r22 $ rol r23 $ rol r24 $ brcs .subtract
  cp r22, r18 $ cpc r23, r19 $ cpc r24, r20 $ brlo .next
.subtract:
  sub r22, r18 $ sbc r23, r19 $ sbc r24, r20 $ clc
.next:
  rol r26 $ brcc .bit
  com r26
  ret`;

const FROM_INTEGER = `
floatFromUnsigned:
  clt
  rjmp .magnitude
floatFromSigned:
  bst r25, 7
  sbrc r25, 7 $ rcall negate32
.magnitude:
  mov r26, r22 $ mov r22, r23 $ mov r23, r24 $ mov r24, r25 $ ldi r25, 158
  cp r26, zero $ cpc r22, zero $ cpc r23, zero $ cpc r24, zero $ brne .test
  rjmp floatZero
.byte:
  mov r24, r23 $ mov r23, r22 $ mov r22, r26 $ ldi r26, 0 $ subi r25, 8
.test:
  tst r24 $ breq .byte $ brmi floatPack
.bit:
  dec r25 $ lsl r26 $ rol r22 $ rol r23 $ rol r24 $ brpl .bit
  rjmp floatPack`;

const TO_INTEGER = `
floatToInteger:        ; cuts towards zero
  bst r25, 7
  lsl r24 $ rol r25 $ sec $ ror r24
  mov r26, r25 $ ldi r25, 0
  subi r26, 127 $ brsh .whole
  movw r22, zero $ ldi r24, 0
  ret
.whole:
  subi r26, 23 $ brmi .byte $ breq .sign
.left:
  lsl r22 $ rol r23 $ rol r24 $ rol r25
  dec r26 $ brne .left
  rjmp .sign
.byte:
  cpi r26, -7 $ brsh .right
  mov r22, r23 $ mov r23, r24 $ ldi r24, 0
  subi r26, -8 $ brne .byte
  rjmp .sign
.right:
  lsr r24 $ ror r23 $ ror r22
  inc r26 $ brne .right
.sign:
  brts negate32
  ret`;

const LESS = `
floatLess:
  mov r0, r25 $ or r0, r21 $ brmi .negative
  cp r22, r18 $ cpc r23, r19 $ cpc r24, r20 $ cpc r25, r21
.carry:
  ldi r24, 0 $ rol r24
  ret
.negative:             ; the order of the bits is the other way round, but -0 is not less than 0
  lsl r0 $ or r0, r24 $ or r0, r20 $ or r0, r23 $ or r0, r19 $ or r0, r22 $ or r0, r18
  clc $ breq .carry
  cp r18, r22 $ cpc r19, r23 $ cpc r20, r24 $ cpc r21, r25
  rjmp .carry`;

const EQUAL = `
floatEqual:
  cp r22, r18 $ cpc r23, r19 $ cpc r24, r20 $ cpc r25, r21 $ breq .result
  mov r0, r25 $ or r0, r21 $ lsl r0
  or r0, r24 $ or r0, r20 $ or r0, r23 $ or r0, r19 $ or r0, r22 $ or r0, r18
.result:
  ldi r24, 1 $ breq .done
  ldi r24, 0
.done:
  ret`;

export const FLOAT_ROUTINES = [FROM_INTEGER, ADD, PACK, MULTIPLY, DIVIDE, UNPACK_AND_SCALE, TO_INTEGER, LESS, EQUAL];
