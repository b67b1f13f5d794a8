// Finds runs of instructions that the program repeats, and makes each a routine of its own.
import { addTo, sum } from '../flow.ts';
import { type Instruction, isSkip, keyOf, type Label, wordsOf } from '../machine/instructions.ts';
import type { Section } from '../machine/unit.ts';

const LONGEST_RUN = 32;
/** A call takes two words where it cannot reach with one. */
const WORDS_A_CALL = 1.25;
/** A run that ends in a call or a return costs only a jump, 2 cycles. Any other costs 7, and must save more. */
const LEAST_SAVING = { withJump: 1, withCall: 2.5 };
/** Anything shorter would spend most of its time in getting there. */
const FEWEST_WORDS = 3;

interface Run {
  readonly length: number;
  starts: number[];
  saving: number;
}

const UNSHARED = new Set(['label', 'branch', 'stop', 'reti', 'in', 'out', 'sbi', 'cbi', 'sei', 'cli', 'sleep']);
const leaves = ({ op }: Instruction): boolean => op === 'ret' || op === 'goto';
const usesStack = ({ op }: Instruction): boolean => op === 'push' || op === 'pop';

function canShare(instruction: Instruction): boolean {
  const { op, label, isRecursive, isHot } = instruction;
  return !UNSHARED.has(op) && !isSkip(instruction) && !isRecursive && !isHot && (!label || label.name !== undefined);
}

/** Changes the sections, and returns the new ones. */
export function shareRuns(sections: readonly Section[]): Section[] {
  const code: (Instruction | undefined)[] = sections.flatMap((section) => section.code);
  const original = code.slice() as Instruction[];

  const keys = original.map((each, index) =>
    canShare(each) && !(index > 0 && isSkip(original[index - 1])) ? keyOf(each) : undefined,
  );
  const isTaken = new Uint8Array(code.length);

  /** Keeps the starts that are still free and do not overlap, and works out what they save. */
  const weigh = (run: Run): Run => {
    const body = original.slice(run.starts[0], run.starts[0] + run.length);
    const last = body[run.length - 1];
    const endsInJump = leaves(last) || last.op === 'gosub';
    let end = 0;
    run.starts = run.starts.filter((start) => {
      const isFree = start >= end && !isTaken.subarray(start, start + run.length).includes(1);
      if (isFree) end = start + run.length;
      return isFree;
    });
    const words = sum(body, (each) => (each.label ? WORDS_A_CALL : wordsOf(each)));
    const saving = run.starts.length * (words - WORDS_A_CALL) - words - Number(!endsInJump);
    run.saving =
      words < FEWEST_WORDS || (body.some(usesStack) && !leaves(last))
        ? -1
        : saving - LEAST_SAVING[endsInJump ? 'withJump' : 'withCall'];
    return run;
  };

  const runs: Run[] = [];
  const extend = (starts: readonly number[], length: number): void => {
    const alike = new Map<string, number[]>();
    for (const start of starts) {
      const key = keys[start + length - 1];
      if (key !== undefined) addTo(alike, key, start);
    }
    for (const group of alike.values()) {
      if (group.length < 2) continue;
      if (length > 1) runs.push(weigh({ length, starts: group, saving: 0 }));
      if (length < LONGEST_RUN && !leaves(original[group[0] + length - 1])) extend(group, length + 1);
    }
  };
  extend([...keys.keys()], 1);

  const shared: Section[] = [];
  const waiting = runs.filter(({ saving }) => saving >= 0).sort((a, b) => a.saving - b.saving);
  for (let run = waiting.pop(); run; run = waiting.pop()) {
    const { saving, starts, length } = weigh(run);
    if (saving < 0) continue;
    if (saving < (waiting[waiting.length - 1]?.saving ?? 0)) {
      waiting.splice(waiting.findLastIndex((each) => each.saving <= saving) + 1, 0, run);
      continue;
    }
    const label = { name: `shared${shared.length + 1}` };
    const body = original.slice(starts[0], starts[0] + length);
    shared.push({ name: label.name, code: routineOf(label, body), isShared: true });
    for (const start of starts) {
      isTaken.fill(1, start, start + length);
      code.fill(undefined, start, start + length);
      code[start] = { op: leaves(body[length - 1]) ? 'goto' : 'gosub', label, origin: original[start].origin };
    }
  }
  for (const section of sections)
    section.code = code.splice(0, section.code.length).filter((each) => each !== undefined);
  return shared;
}

function routineOf(label: Label, body: readonly Instruction[]): Instruction[] {
  const last = body[body.length - 1];
  const ending: Instruction[] = leaves(last)
    ? [last]
    : last.op === 'gosub'
      ? [{ ...last, op: 'goto' }]
      : [last, { op: 'ret' }];
  return [{ op: 'label', label }, ...body.slice(0, -1), ...ending];
}
