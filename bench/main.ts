// `npm run bench` measures everything; `npm run bench -- hosts` only bench/hosts.ts.
import { readdirSync, readFileSync } from 'node:fs';
import { cpus, loadavg } from 'node:os';
import type { Row } from './row.ts';

/** A benchmark is a file in this folder that exports `measure`. */
function benchmarkNames(): string[] {
  const isBenchmark = (file: string): boolean =>
    /^export (async )?function measure\(/m.test(readFileSync(new URL(file, import.meta.url), 'utf8'));
  const files = readdirSync(new URL('.', import.meta.url)).filter((file) => file.endsWith('.ts'));
  return files.filter(isBenchmark).map((file) => file.slice(0, -'.ts'.length));
}

function isMet({ value, atMost = Number.POSITIVE_INFINITY, atLeast = Number.NEGATIVE_INFINITY }: Row): boolean {
  return value <= atMost && value >= atLeast;
}

function show(value: number): string {
  return value.toLocaleString('en', { maximumFractionDigits: Math.abs(value) < 100 ? 2 : 0 });
}

function cellsOf(row: Row): string[] {
  const bounds = [
    ...(row.atLeast === undefined ? [] : [`at least ${show(row.atLeast)}`]),
    ...(row.atMost === undefined ? [] : [`at most ${show(row.atMost)}`]),
  ];
  const verdict = isMet(row) ? 'met' : 'MISSED';
  return [row.name, `${show(row.value)} ${row.unit}`, bounds.join(', '), bounds.length > 0 ? verdict : ''];
}

function printTable(title: string, rows: readonly Row[]): void {
  const lines = [[title, 'figure', 'target', ''], ...rows.map(cellsOf)];
  const widths = lines[0].map((_, column) => Math.max(...lines.map((cells) => cells[column].length)));
  const align = (cells: string[]): string => cells.map((cell, column) => cell.padEnd(widths[column])).join('  ');
  console.log(`\n${lines.map((cells) => align(cells).trimEnd()).join('\n')}`);
}

const known = benchmarkNames();
const chosen = process.argv.length > 2 ? process.argv.slice(2) : known;
const unknown = chosen.find((name) => !known.includes(name));
if (unknown !== undefined) {
  console.error(`There is no benchmark "${unknown}". The benchmarks: ${known.join(', ')}.`);
  process.exit(1);
}

console.log(`Node ${process.versions.node}, ${cpus().length} x ${cpus()[0]?.model}, load ${show(loadavg()[0])}`);
let missed = 0;
for (const name of chosen) {
  const benchmark: { measure(): Row[] | Promise<Row[]> } = await import(`./${name}.ts`);
  const rows = await benchmark.measure();
  printTable(name, rows);
  missed += rows.filter((row) => !isMet(row)).length;
}
console.log(missed === 0 ? '\nEvery target is met.' : `\nTargets missed: ${missed}.`);
process.exitCode = missed === 0 ? 0 : 1;
