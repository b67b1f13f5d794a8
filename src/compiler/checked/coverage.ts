// How much of a game's code a checked run has reached. It counts the lines on which a step begins.
import ts from 'typescript';
import { forEachInPlay } from '../rewriting/code-in-play.ts';
import type { Checks } from './checks.ts';
import { isStep } from './steps.ts';
import { usedNodes } from './used-code.ts';

export interface Coverage {
  readonly lines: number;
  readonly reachedLines: number;
  /** The biggest first. */
  readonly gaps: readonly Gap[];
}

/** Steps in a row, in one function, of which none has run. */
export interface Gap {
  readonly file: string;
  readonly firstLine: number;
  readonly lastLine: number;
  /** Such as `Boss.update`. It is empty for a function that nothing names. */
  readonly owner: string;
  readonly isWholeFunction: boolean;
}

interface Step {
  readonly file: string;
  readonly firstLine: number;
  readonly lastLine: number;
  readonly owner: ts.Node;
  readonly isReached: boolean;
}

export function coverageOf({ table, reached }: Checks, isGameFile: (path: string) => boolean): Coverage {
  const reachedSites = table.sites.filter((_, site) => reached[site]);
  const reachedPlaces = new Set(
    reachedSites.map(([file, line, column]) => `${table.files[file].path}:${line}:${column}`),
  );
  const sources = table.files
    .filter(({ path }) => isGameFile(path))
    .map(({ path, lines }) => ts.createSourceFile(path, lines.join('\n'), ts.ScriptTarget.Latest, true));
  const used = usedNodes(sources);
  const steps: Step[] = [];
  for (const source of sources) {
    forEachInPlay(source, (node) => {
      if (used.has(node) && isStep(node)) steps.push(stepOf(node, reachedPlaces));
    });
  }
  const lines = countLines(steps);
  const reachedLines = lines - countLines(steps.filter(({ isReached }) => !isReached));
  const runs = unreachedRuns(steps).sort((a, b) => countLines(b) - countLines(a));
  return { lines, reachedLines, gaps: runs.map((run) => gapOf(run, steps)) };
}

function stepOf(node: ts.Node, reachedPlaces: ReadonlySet<string>): Step {
  const source = node.getSourceFile();
  const { line, character } = source.getLineAndCharacterOfPosition(node.getStart());
  return {
    file: source.fileName,
    firstLine: line + 1,
    lastLine: source.getLineAndCharacterOfPosition(node.end).line + 1,
    owner: ownerOf(node),
    isReached: reachedPlaces.has(`${source.fileName}:${line + 1}:${character + 1}`),
  };
}

function countLines(steps: readonly Step[]): number {
  return new Set(steps.map(({ file, firstLine }) => `${file}:${firstLine}`)).size;
}

/** A run goes on through the functions that are nested in it. */
function unreachedRuns(steps: readonly Step[]): Step[][] {
  const runs: Step[][] = [];
  let run: Step[] | undefined;
  for (const step of steps) {
    const outer = run?.[0].owner;
    if (step.isReached) run = undefined;
    else if (run && ts.findAncestor(step.owner, (node) => node === outer)) run.push(step);
    else {
      run = [step];
      runs.push(run);
    }
  }
  return runs;
}

function gapOf(run: readonly Step[], steps: readonly Step[]): Gap {
  const [{ file, firstLine, owner }] = run;
  const lastLine = Math.max(...run.map((step) => step.lastLine));
  const isWholeFunction = steps.every((step) => step.owner !== owner || !step.isReached);
  return { file, firstLine, lastLine, owner: nameOf(owner), isWholeFunction };
}

/** The innermost function or field with a name, or else the variable at the top of the file that holds the step. */
function ownerOf(step: ts.Node): ts.Node {
  const isOwner = (node: ts.Node): boolean =>
    (ts.isFunctionLike(node) || ts.isPropertyDeclaration(node) || isTopVariable(node)) && nameOf(node) !== '';
  return ts.findAncestor(step.parent, isOwner) ?? step.getSourceFile();
}

function isTopVariable(node: ts.Node): boolean {
  return ts.isVariableDeclaration(node) && ts.isSourceFile(node.parent.parent.parent);
}

function nameOf(owner: ts.Node): string {
  const className = ts.isClassElement(owner) && ts.isClassLike(owner.parent) && owner.parent.name?.text;
  if (ts.isConstructorDeclaration(owner)) return className ? `new ${className}` : 'constructor';
  const name = ts.getNameOfDeclaration(owner as ts.Declaration)?.getText() ?? '';
  return className ? `${className}.${name}` : name;
}
