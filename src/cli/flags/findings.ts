// What `check` and `verify` add to their verdict, so that nobody trusts it further than its input went.
import type { Findings } from '../../authoring/trial.ts';
import type { Coverage, Gap } from '../../compiler/checked/coverage.ts';
import { nearbyPath } from '../../compiler/diagnostics.ts';
import { printable } from '../../runtime/errors.ts';

const MOST_GAPS = 5;
const FLOAT32_HINT =
  'This game uses fractions. Add `float32: true` to its `defineGame`, or a browser and a terminal will drift from a board.';

export function describeFindings({ coverage, needsFloat32 }: Findings): string {
  return [...describeCoverage(coverage), ...(needsFloat32 ? [FLOAT32_HINT] : [])].map(printable).join('\n');
}

function describeCoverage({ lines, reachedLines, gaps }: Coverage): string[] {
  if (gaps.length === 0) return ["The input reached all of the game's code."];
  const share = `${Math.floor((100 * reachedLines) / lines)}% of the game's code (${reachedLines} of ${lines} lines)`;
  const shown = gaps.slice(0, MOST_GAPS);
  const width = Math.max(...shown.map((gap) => placeOf(gap).length));
  const rest = gaps.length - shown.length;
  return [
    `The input reached ${share}. These parts went untried:`,
    ...shown.map((gap) => `  ${placeOf(gap).padEnd(width)}  ${ownerOf(gap)}`.trimEnd()),
    ...(rest > 0 ? [`  and ${rest} more`] : []),
    'To try them, play there with `oledcade play GAME --record FILE`, and pass `--replay FILE` here.',
  ];
}

function placeOf({ file, firstLine, lastLine }: Gap): string {
  return `${nearbyPath(file)}:${firstLine}${lastLine > firstLine ? `-${lastLine}` : ''}`;
}

function ownerOf({ owner, isWholeFunction }: Gap): string {
  return owner && `${isWholeFunction ? 'all of' : 'in'} \`${owner}\``;
}
