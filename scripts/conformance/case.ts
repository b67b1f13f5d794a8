import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { UserError } from '../../src/runtime/errors.ts';

/** One trace of an original game. */
export interface ConformanceCase {
  readonly name: string;
  /** The mended defects that the trace rests on. A case with any is skipped. */
  readonly quirks: readonly string[];
  /** Replays the trace, and throws at the first mismatch. */
  check(): void;
}

/** The contents of a file of traces, or undefined when the set has no such file. */
export function readTraces<Shape>(directory: string, name: string, schema: z.ZodMiniType<Shape>): Shape | undefined {
  const path = join(directory, name);
  if (!existsSync(path)) return undefined;
  let json: unknown;
  try {
    json = JSON.parse(new TextDecoder().decode(readFileSync(path)));
  } catch (error) {
    throw new UserError(`${name} cannot be read as JSON: ${(error as Error).message}`);
  }
  const result = z.safeParse(schema, json);
  if (result.success) return result.data;
  throw new UserError(`${name} has a missing or wrong value at ${result.error.issues[0].path.join('.') || 'its top'}.`);
}

/** Throws unless two values of plain JSON are equal. */
export function expectSame(what: string, ours: unknown, recorded: unknown): void {
  const [left, right] = [JSON.stringify(ours), JSON.stringify(recorded)];
  if (left !== right) throw new Error(`${what} is ${left}, but the trace has ${right}`);
}
