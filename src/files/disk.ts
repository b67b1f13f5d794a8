// Reading and writing the user's files, so that a failure loses nothing and a huge file costs no time.
import {
  accessSync,
  closeSync,
  constants,
  fstatSync,
  openSync,
  readSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from 'node:fs';
import { UserError } from '../runtime/errors.ts';
import { checkSize, type JsonFormat } from '../runtime/versioned-json.ts';
import { namingFile } from './failure.ts';

const CHUNK_BYTES = 64 * 1024;

/** The text of a file in one of our JSON formats. */
export function readLimited(path: string, format: JsonFormat<unknown>): string {
  return new TextDecoder().decode(readBytes(path, (bytes) => checkSize(format, bytes)));
}

/** `checkLength` throws for too many bytes. A pipe has no size to ask for, so it is also called while reading. */
export function readBytes(path: string, checkLength: (bytes: number) => void): Buffer {
  const descriptor = openSync(path, 'r');
  try {
    checkLength(fstatSync(descriptor).size);
    const chunks: Buffer[] = [];
    for (let total = 0; ; ) {
      const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
      const count = readSync(descriptor, chunk);
      if (count === 0) return Buffer.concat(chunks);
      total += count;
      checkLength(total);
      chunks.push(chunk.subarray(0, count));
    }
  } finally {
    closeSync(descriptor);
  }
}

/** Writes a file beside its place, and moves it there when it is whole. */
export function writeAtomically(path: string, data: string | Uint8Array): void {
  namingFile(path, () => {
    const existing = inspect(path);
    // A device or a pipe cannot be replaced.
    if (existing && !existing.isFile()) return writeFileSync(path, data);
    const target = existing ? realpathSync(path) : path;
    withDraft(target, (draft) => {
      writeFileSync(draft, data, { mode: existing?.mode, flush: true });
      renameSync(draft, target);
    });
  });
}

/** Fails now if a file could not be written later, after a long run or a good game. */
export function checkWritable(path: string): void {
  if (path === '') throw new UserError('The name of a file to write is empty.');
  namingFile(path, () => {
    const existing = inspect(path);
    if (existing) accessSync(path, constants.W_OK);
    if (!existing || existing.isFile())
      withDraft(existing ? realpathSync(path) : path, (draft) => writeFileSync(draft, ''));
  });
}

function inspect(path: string): Stats | undefined {
  const existing = statSync(path, { throwIfNoEntry: false });
  if (existing?.isDirectory()) throw new UserError('this is a folder, not a file.');
  return existing;
}

function withDraft(target: string, work: (draft: string) => void): void {
  const draft = `${target}.${process.pid}.tmp`;
  try {
    work(draft);
  } finally {
    rmSync(draft, { force: true });
  }
}
