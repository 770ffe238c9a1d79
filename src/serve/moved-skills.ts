import { posix } from 'node:path';
import type { Skill } from '../model/skill.ts';
import { HEALTH_ADDRESS } from '../publish/addresses.ts';
import type { Site } from '../site/site.ts';

/** A skill's address follows its `name`, so a typo there moves the page that its author has open. */
export class MovedSkills {
  /** The location of the skill that last had each slug. */
  readonly #holders = new Map<string, string>();

  note(skills: Skill[]): void {
    for (const { slug, entry } of skills) this.#holders.set(slug, entry.location);
  }

  /** For an address that the site lacks: the page that now shows that skill, or else what is wrong with it. */
  addressFor(address: string, { library, diagnostics, hasFile }: Site): string | undefined {
    const [section, slug = '', ...rest] = address.split('/');
    const location = this.#holders.get(slug);
    const skill = library.skills.find(({ path, entry }) =>
      location ? entry.location === location : posix.basename(path) === slug,
    );
    if (!skill) return diagnostics.some(({ file }) => file === location) ? HEALTH_ADDRESS : undefined;
    const moved = [section, skill.slug, ...rest].join('/');
    return moved !== address && hasFile(`${moved}index.html`) ? moved : undefined;
  }
}
