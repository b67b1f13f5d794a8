// What every board's build and upload share: finding programs, running them, and measuring what they made.
import { spawn } from 'node:child_process';
import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { UserError } from '../runtime/errors.ts';
import type { MemoryUse, MemoryUser, RequiredTool } from './board.ts';

/** The arguments of each package manager's install command that bring a tool. */
export interface Packages {
  readonly apt: string;
  readonly dnf: string;
  readonly pacman: string;
  readonly brew: string;
  /** A whole command or instruction, since Windows has no one package manager. */
  readonly windows: string;
}

const LINUX_MANAGERS = [
  ['apt', 'sudo apt install'],
  ['dnf', 'sudo dnf install'],
  ['pacman', 'sudo pacman -S'],
] as const;

/** The path of a program on the PATH. */
export function findProgram(name: string): string | undefined {
  const file = process.platform === 'win32' ? `${name}.exe` : name;
  const directories = (process.env.PATH ?? '').split(delimiter).filter((directory) => directory !== '');
  return directories.map((directory) => join(directory, file)).find(isProgram);
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

export function installCommand(
  packages: Packages,
  platform: NodeJS.Platform = process.platform,
  has: (program: string) => boolean = (program) => findProgram(program) !== undefined,
): string {
  if (platform === 'win32') return packages.windows;
  if (platform === 'darwin') return `brew install ${packages.brew}`;
  const [manager, command] = LINUX_MANAGERS.find(([name]) => has(name)) ?? LINUX_MANAGERS[0];
  return `${command} ${packages[manager]}`;
}

export function requiredTool(name: string, packages: Packages): RequiredTool {
  return { name, isInstalled: () => findProgram(name) !== undefined, installCommand: () => installCommand(packages) };
}

/** Throws with the install command of the first tool that is missing. */
export function requireTools(tools: readonly RequiredTool[]): void {
  const missing = tools.find((tool) => !tool.isInstalled());
  if (missing) throw new UserError(`${missing.name} is not installed. Install it with: ${missing.installCommand()}`);
}

export interface RunOptions {
  readonly directory?: string;
  /** Gets both streams as they come. */
  readonly onOutput?: (text: string) => void;
  /** Ends the program. */
  readonly signal?: AbortSignal;
}

export interface RunResult {
  readonly succeeded: boolean;
  readonly stdout: string;
  readonly stderr: string;
}

/** Runs a program without a shell, in the C locale so that its output can be read. Only a failure to start it throws. */
export function tryTool(program: string, args: readonly string[], options: RunOptions = {}): Promise<RunResult> {
  return new Promise((resolve, reject) => {
    const child = spawn(program, args, {
      cwd: options.directory,
      signal: options.signal,
      env: { ...process.env, LC_ALL: 'C' },
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    const output = { stdout: '', stderr: '' };
    for (const stream of ['stdout', 'stderr'] as const) {
      child[stream].setEncoding('utf8').on('data', (text: string) => {
        output[stream] += text;
        options.onOutput?.(text);
      });
    }
    child.on('error', (error) => {
      if (error.name !== 'AbortError') reject(new UserError(`Could not run ${program}: ${error.message}`));
    });
    child.on('close', (code) => resolve({ succeeded: code === 0, ...output }));
  });
}

/** Runs a program that has to succeed, and returns its standard output. */
export async function runTool(program: string, args: readonly string[], options: RunOptions = {}): Promise<string> {
  const { succeeded, stdout, stderr } = await tryTool(program, args, options);
  if (!succeeded) throw new UserError(`${program} failed:\n${(stderr || stdout).trim()}`);
  return stdout;
}

/** Sizes of an ELF file, by the binutils whose names begin with `prefix`, such as `avr-`. */
export async function measureElf(prefix: string, elf: string): Promise<Omit<MemoryUse, 'stack'>> {
  const [sizes, symbols] = await Promise.all([
    runTool(`${prefix}size`, ['--format=berkeley', elf]),
    runTool(`${prefix}nm`, ['--size-sort', '--reverse-sort', '--radix=d', elf]),
  ]);
  const [text, data, bss] = sizes.split('\n')[1].trim().split(/\s+/).map(Number);
  return {
    flash: text + data,
    ram: data + bss,
    flashUsers: symbolsOfKind(symbols, 'trdw'),
    ramUsers: symbolsOfKind(symbols, 'db'),
  };
}

function symbolsOfKind(listing: string, kinds: string): MemoryUser[] {
  // What follows a dot is the compiler's name for a specialised copy.
  return [...listing.matchAll(/^(\d+) (\w) ([^.\s]+)/gm)]
    .filter(([, , kind]) => kinds.includes(kind.toLowerCase()))
    .map(([, bytes, , name]) => ({ name, bytes: Number(bytes) }));
}
