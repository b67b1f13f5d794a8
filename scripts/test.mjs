// `npm test`: sets everything up, then runs the linter, the type checker and the tests. Words after `--` go to Vitest.
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { installAndBuild, npm, run } from './set-up.mjs';
import { installSystemPackages } from './system-packages.mjs';

/** A skipped test counts as failed, and so does a file that fails outside its tests. */
function countResults(report) {
  const brokenFiles = report.testResults.filter(
    (file) => file.status === 'failed' && file.assertionResults.every((test) => test.status === 'passed'),
  );
  const notPassed = report.numTotalTests - report.numPassedTests;
  if (notPassed > report.numFailedTests) console.log(`${notPassed - report.numFailedTests} tests did not run.`);
  return { passed: report.numPassedTests, failed: notPassed + brokenFiles.length };
}

function runVitest(words) {
  const folder = mkdtempSync(join(tmpdir(), 'oledcade-test-'));
  const path = join(folder, 'report.json');
  const reporters = ['--reporter=default', '--reporter=json', `--outputFile.json=${path}`];
  const succeeded = run(process.execPath, ['node_modules/vitest/vitest.mjs', 'run', ...reporters, ...words]);
  const counts = existsSync(path) ? countResults(JSON.parse(readFileSync(path, 'utf8'))) : { passed: 0, failed: 0 };
  rmSync(folder, { recursive: true });
  return { passed: counts.passed, failed: Math.max(counts.failed, succeeded ? 0 : 1) };
}

installSystemPackages();
installAndBuild();
const failedChecks = ['lint', 'typecheck'].filter((script) => !npm('run', script));
const tests = runVitest(process.argv.slice(2));
for (const script of failedChecks) console.log(`npm run ${script} failed.`);
const failed = tests.failed + failedChecks.length;
console.log(`${tests.passed} passed, ${failed} failed`);
process.exitCode = failed === 0 ? 0 : 1;
