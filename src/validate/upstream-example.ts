import { sha256 } from '../model/hashes.ts';
import { LOCK_FILE, MANIFEST_FILE } from '../pins/layout.ts';
import { skillFile, type Example } from './example.ts';

const repo = 'example/skills';
const ref = '0123456789abcdef0123456789abcdef01234567';

/** A library whose base layer holds one skill. */
export function withUpstream({ vendored = true, edited = false, license = 'MIT' } = {}): Example {
  const source = { name: 'tools', repo, ref, license: license || undefined, skills: ['deploy'] };
  const manifest = { [MANIFEST_FILE]: `${JSON.stringify({ sources: [source] }, null, 2)}\n` };
  if (!vendored) return { files: manifest };

  function lock(): string {
    const files = [{ path: 'SKILL.md', mode: '644', sha256: sha256(skillFile()) }];
    const skills = [{ name: 'deploy', from: 'skills/deploy', files }];
    return JSON.stringify({
      version: 1,
      sources: [{ slug: 'tools', origin: repo, pin: ref, licenseFiles: [], skills }],
    });
  }
  return {
    files: {
      ...manifest,
      [LOCK_FILE]: { described: 'as "skillsite vendor sync" wrote it', content: lock },
      'upstream/tools/deploy/SKILL.md': {
        described: edited ? 'edited after it was vendored' : 'as it was vendored',
        content: () => skillFile({}, edited ? 'Skip staging.' : ''),
      },
    },
  };
}
