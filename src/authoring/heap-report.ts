// Puts what the simulator found at the author's lines.
import { HOST } from '#host';
import type { Line } from '../boards/simulation/heap-watch.ts';
import { leakMessage } from '../boards/simulation/messages.ts';
import type { HeapUse, Stop } from '../boards/simulation/rehearsal.ts';
import { formatBytes } from '../boards/translation.ts';
import { CompileError, type Diagnostic, type Message, nearbyPath } from '../compiler/diagnostics.ts';
import type { VirtualFiles } from '../compiler/program.ts';
import { placeOfLine } from '../compiler/stack-trace.ts';
import { printable, UserError } from '../runtime/errors.ts';

const HOLDERS_NAMED = 3;

export function errorOf({ line, problem, fix, cause }: Stop, heap?: HeapUse, files?: VirtualFiles): UserError {
  const holders = cause === 'outOfHeap' && heap ? ` The biggest users: ${biggestHolders(heap, files)}.` : '';
  return line
    ? new CompileError([at(line, { problem, fix: fix + holders }, files)])
    : new UserError(`${problem} ${fix}`);
}

export function leaksOf({ leaks, roomBytes }: HeapUse, files?: VirtualFiles): Diagnostic[] {
  return leaks.map((leak) => at(leak.line, leakMessage(leak, roomBytes), files));
}

/** Such as `game.ts:12 (240 B), game.ts:30 (56 B)`. */
export function biggestHolders({ holders }: HeapUse, files?: VirtualFiles): string {
  const nameOf = (line?: Line): string => (line ? `${shownPath(line.file, files)}:${line.line}` : 'set-up');
  const named = holders.slice(0, HOLDERS_NAMED).map(({ line, bytes }) => `${nameOf(line)} (${formatBytes(bytes)})`);
  return printable(named.join(', '));
}

/** Files that are on no disk have no working directory, and go by their names in their own top folder. */
function shownPath(file: string, files?: VirtualFiles): string {
  return files && Object.hasOwn(files, file) ? file.replace(/^\/[^/]+\//, '') : nearbyPath(file);
}

function at({ file, line }: Line, message: Message, files?: VirtualFiles): Diagnostic {
  const text = files?.[file] ?? HOST.readFile(file) ?? '';
  return { ...message, ...placeOfLine(file, line, text.split(/\r?\n/)[line - 1] ?? '') };
}
