// Builds an image with a gcc. The games are compiled once, and linked twice: the first image shows how much RAM is spare.
import { rm, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import type { GeneratedC, MemoryUse } from './board.ts';
import type { StackUse } from './call-graph.ts';
import { measureElf, runTool } from './toolchain.ts';

export interface Gcc {
  /** What the names of its programs begin with, such as `avr-`. */
  readonly prefix: string;
  readonly flags: readonly string[];
  /** For game.c alone. */
  readonly gameFlags?: readonly string[];
  readonly linkerFlags: readonly string[];
  readonly pointerBytes: number;
  /** What `objdump` needs for `stackOf`. */
  readonly disassemblyFlags: readonly string[];
  stackOf(disassembly: string): StackUse;
}

const ELF = 'firmware.elf';
const SETTINGS = 'game-settings.c';

/** The sources have been written, with game.c among them. It leaves firmware.elf, and a game.c with the settings in it. */
export async function buildElf(
  gcc: Gcc,
  generated: GeneratedC,
  directory: string,
  sources: readonly string[],
): Promise<MemoryUse> {
  const { source, linking } = generated;
  const run = (tool: string, words: readonly string[]): Promise<string> =>
    runTool(gcc.prefix + tool, words, { directory });
  const objects = sources.map((name) => name.replace(/\.c$/, '.o'));
  const link = async (settings: string): Promise<Omit<MemoryUse, 'stack'>> => {
    await writeFile(join(directory, SETTINGS), settings);
    await run('gcc', [...gcc.flags, ...gcc.linkerFlags, '-o', ELF, ...objects, SETTINGS]);
    return measureElf(gcc.prefix, resolve(directory, ELF));
  };
  try {
    await writeFile(join(directory, 'game.c'), linking.source);
    // The debugging data tells a profile which functions were merged into which.
    const flagsFor = (name: string): string[] => [...gcc.flags, ...((name === 'game.c' && gcc.gameFlags) || [])];
    await Promise.all(sources.map((name) => run('gcc', [...flagsFor(name), '-gdwarf-2', '-c', name])));
    const least = await link(linking.least);
    const { fixed, perLevel } = gcc.stackOf(await run('objdump', ['--disassemble', ...gcc.disassemblyFlags, ELF]));

    const { apart, whole, settings } = linking.settle(least.ram + fixed, perLevel, gcc.pointerBytes);
    await writeFile(join(directory, 'game.c'), whole);
    return { ...(await link(apart)), stack: fixed + perLevel * settings.recursionLimit };
  } catch (error) {
    await writeFile(join(directory, 'game.c'), source);
    throw error;
  } finally {
    await Promise.all([...objects, SETTINGS].map((name) => rm(join(directory, name), { force: true })));
  }
}
