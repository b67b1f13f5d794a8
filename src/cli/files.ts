// Reading and writing the user's files, so that a failure loses nothing and a huge file costs no time.
import {
  closeSync,
  fstatSync,
  fsyncSync,
  openSync,
  readSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { UserError } from '../runtime/errors.ts';
import { checkSize, type JsonFormat } from '../runtime/versioned-json.ts';
import { namingFile } from './failure.ts';

const CHUNK_BYTES = 64 * 1024;

/** The text of a file in one of our formats. A pipe has no size to ask for, so reading also stops at the limit. */
export function readLimited(path: string, format: JsonFormat<unknown>): string {
  const descriptor = openSync(path, 'r');
  try {
    checkSize(format, fstatSync(descriptor).size);
    const chunks: Buffer[] = [];
    for (let total = 0; ; ) {
      const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
      const count = readSync(descriptor, chunk);
      if (count === 0) return new TextDecoder().decode(Buffer.concat(chunks));
      total += count;
      checkSize(format, total);
      chunks.push(chunk.subarray(0, count));
    }
  } finally {
    closeSync(descriptor);
  }
}

/** A file that is written beside its place and takes that place only when it is whole. */
export class OutputFile {
  private readonly target: string;
  /** There is none for a device or a pipe, which cannot be replaced and is written directly. */
  private readonly draft: string | undefined;
  private descriptor: number | undefined;

  constructor(private readonly path: string) {
    const existing = namingFile(path, () => statSync(path, { throwIfNoEntry: false }));
    this.target = existing?.isFile() ? realpathSync(path) : path;
    this.draft = existing && !existing.isFile() ? undefined : `${this.target}.${process.pid}.tmp`;
    if (path === '') throw new UserError('The name of a file to write is empty.');
    this.descriptor = namingFile(path, () => openSync(this.draft ?? path, 'w', existing?.mode));
    process.once('exit', this.discard);
  }

  write(data: string | Uint8Array): void {
    namingFile(this.path, () => writeFileSync(this.descriptor as number, data));
  }

  finish(): void {
    namingFile(this.path, () => {
      if (this.draft !== undefined) fsyncSync(this.descriptor as number);
      this.close();
      if (this.draft !== undefined) renameSync(this.draft, this.target);
    });
    process.off('exit', this.discard);
  }

  readonly discard = (): void => {
    process.off('exit', this.discard);
    this.close();
    if (this.draft !== undefined) rmSync(this.draft, { force: true });
  };

  private close(): void {
    if (this.descriptor !== undefined) closeSync(this.descriptor);
    this.descriptor = undefined;
  }
}

export function writeAtomically(path: string, data: string | Uint8Array): void {
  const file = new OutputFile(path);
  try {
    file.write(data);
    file.finish();
  } finally {
    file.discard();
  }
}

/** Fails now if a file could not be written later, after a long run or a good game. */
export function checkWritable(path: string): void {
  const existing = namingFile(path, () => statSync(path, { throwIfNoEntry: false }));
  // To open and close a pipe would end it for its reader.
  if (!existing?.isFIFO()) new OutputFile(path).discard();
}
