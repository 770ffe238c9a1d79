import { competitionsIn } from './competing.ts';
import type { RoutingResult } from './route.ts';

export interface ComparedResult extends RoutingResult {
  /** Set under `--since`: what the change did to the result. A new skill's results are neither. */
  change?: 'fixed' | 'broken' | null;
}

/** `before` holds the results of the same tests on the earlier library, which had the skills that `existed`. */
export function compareResults(
  results: RoutingResult[],
  before: RoutingResult[],
  existed: (skill: string) => boolean,
): ComparedResult[] {
  return results.map((result, at) => {
    const isSame =
      result.passed === before[at]?.passed ||
      (result.passed && result.skill !== null && !existed(result.skill));
    return { ...result, change: isSame ? null : result.passed ? 'fixed' : 'broken' };
  });
}

export const fails = ({ passed, required, change }: ComparedResult) =>
  !passed && required && (change === undefined || change === 'broken');

export function reportOn(results: ComparedResult[], isCompared: boolean) {
  const count = (test: (result: ComparedResult) => boolean) => results.filter(test).length;
  const summary = {
    requests: results.length,
    passed: count(({ passed }) => passed),
    missed: count(({ passed }) => !passed),
    failed: count(fails),
    ...(isCompared && {
      fixed: count(({ change }) => change === 'fixed'),
      broken: count(({ change }) => change === 'broken'),
    }),
  };
  return { summary, results, competing: competitionsIn(results) };
}

export type RoutingReport = ReturnType<typeof reportOn>;
