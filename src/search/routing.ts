import type { Skill } from '../model/skill.ts';
import { closest, plural } from '../model/text.ts';
import { catalogIndex } from './build-index.ts';
import { createRanker } from './ranker.ts';
import type { RoutingTest } from './routing-file.ts';

export interface RoutingResult {
  skill: string;
  request: string;
  expect: 'should' | 'shouldNot';
  passed: boolean;
  /** The skill that ranked first; null when none matched. */
  winner: string | null;
  /** The tested skill's place, from 1; null when it did not match. */
  rank: number | null;
  /** The first few skills. */
  ranking: { name: string; score: number }[];
  /** What went wrong and what to do about it; both null on a pass. */
  message: string | null;
  hint: string | null;
}

const RANKING_LENGTH = 3;

/** Ranks each request on what an agent shows a model, among the skills that it offers. */
export function runRoutingTests(skills: readonly Skill[], tests: readonly RoutingTest[]): RoutingResult[] {
  const offered = skills.filter((skill) => !skill.userOnly);
  const ranker = createRanker(catalogIndex(offered));
  const named = new Map(skills.map((skill) => [skill.name, skill]));

  function run(name: string, request: string, expect: RoutingResult['expect']): RoutingResult {
    const hits = ranker.search(request, { limit: Infinity });
    const [first] = hits;
    const own = hits.find((hit) => hit.name === name);
    const rival = hits.find((hit) => hit !== own);
    const rank = own ? hits.indexOf(own) + 1 : null;
    // The alphabet orders a tie, so a tie passes neither kind of test.
    const tied = own !== undefined && own.score === first?.score && own.score === rival?.score;

    function fault(): [message: string, hint: string] | undefined {
      const skill = named.get(name);
      if (!skill) {
        const meant = closest(name, named.keys());
        return [
          `The library publishes no skill named ${name}.`,
          meant ? `Did you mean ${meant}?` : 'Correct the name, or remove the test.',
        ];
      }
      if (tied) return [`${name} ties with ${rival.name}.`, 'Make their descriptions say how they differ.'];
      if (expect === 'shouldNot') {
        if (rank !== 1) return undefined;
        return [
          `${name} won, and should not have.`,
          'Narrow its description, or give the words of this request to the skill that should answer.',
        ];
      }
      if (rank === 1) return undefined;
      if (skill.userOnly) {
        return [
          `${name} is user-only, so a model is never offered it.`,
          'Remove disable-model-invocation from the skill, or remove the test.',
        ];
      }
      const place = rank ? `is number ${rank} of ${plural(hits.length, 'match', 'matches')}` : 'is no match';
      return [
        first ? `${first.name} won; ${name} ${place}.` : 'No skill matches.',
        `Use the words of this request in the description of ${name}.`,
      ];
    }

    const [message = null, hint = null] = fault() ?? [];
    const ranking = hits.slice(0, RANKING_LENGTH).map(({ name, score }) => ({ name, score }));
    const winner = first?.name ?? null;
    return { skill: name, request, expect, passed: message === null, winner, rank, ranking, message, hint };
  }

  return tests.flatMap((test) =>
    (['should', 'shouldNot'] as const).flatMap((expect) =>
      test[expect].map((request) => run(test.skill, request, expect)),
    ),
  );
}
