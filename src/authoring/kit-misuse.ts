// Finds calls of the kit that would go wrong inside it, so that the message can be about the author's line.
// It asks only the type checker, since `play` and `run` must not wait for the compiler, and take games that it refuses.
import { basename } from 'node:path';
import ts from 'typescript';
import { type Diagnostic, diagnosticAt } from '../compiler/diagnostics.ts';
import { MESSAGES } from '../compiler/messages.ts';
import { isOwnSource, Program } from '../compiler/program.ts';
import { SET_UP_ONLY } from '../compiler/set-up-only.ts';
import type { GameDefinition } from '../kit/game.ts';

const GAME_METHODS = new Set(['start', 'update', 'draw']);

interface KitCall {
  readonly call: ts.CallExpression;
  readonly callee: ts.Declaration;
}

/** Sprites, tunes and the like that are made in play. It takes no account of dead code, so it refuses nothing. */
export function findSetUpInPlay(file: string): Diagnostic[] {
  return kitCallsInPlay(file).flatMap(({ call, callee }) => {
    const name = (ts.isFunctionDeclaration(callee) && callee.name?.text) || '';
    return SET_UP_ONLY.includes(name) ? [diagnosticAt(call.expression, MESSAGES.setUpOnly(name))] : [];
  });
}

/** The first use of the save, in a game that was defined without one. */
export function findUndeclaredSave(file: string, { save }: GameDefinition): Diagnostic[] {
  if (save) return [];
  const use = kitCallsInPlay(file).find(
    ({ callee }) => ts.isMethodDeclaration(callee) && basename(callee.getSourceFile().fileName) === 'save.ts',
  );
  return use ? [diagnosticAt(use.call.expression, MESSAGES.undeclaredSave())] : [];
}

/** Follows the author's own calls from each `start`, `update` and `draw`. */
function kitCallsInPlay(file: string): KitCall[] {
  const { sources, checker } = new Program(file);
  const nodes = sources.filter((source) => !isOwnSource(source.fileName)).flatMap(descendantsOf);
  const reached = new Set(
    nodes.filter((node) => ts.isMethodDeclaration(node) && GAME_METHODS.has(node.name.getText())),
  );
  const found: KitCall[] = [];
  for (const routine of reached) {
    for (const call of descendantsOf(routine).filter(ts.isCallExpression)) {
      const callee = checker.getResolvedSignature(call)?.declaration;
      if (!callee) continue;
      if (isOwnSource(callee.getSourceFile().fileName)) found.push({ call, callee });
      else reached.add(callee);
    }
  }
  return found;
}

/** By a list of work, since a long sum nests deeper than the stack allows. */
function descendantsOf(top: ts.Node): ts.Node[] {
  const nodes = [top];
  for (const node of nodes) ts.forEachChild(node, (child) => void nodes.push(child));
  return nodes;
}
