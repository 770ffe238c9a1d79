import { posix } from 'node:path';
import { limits } from '../../model/limits.ts';
import { expandShorthand, webPageOf } from '../../model/repository-address.ts';
import type { UpstreamSource } from '../../model/skill.ts';
import { BASE_LAYER_ADDRESS } from '../../publish/addresses.ts';
import type { RouteKind } from '../../publish/route.ts';
import { pageRoute, type Page } from '../pages/page.ts';
import type { Site } from '../site.ts';

interface SourceSkill {
  name: string;
  href?: string;
  description: string;
  state?: 'overridden' | 'patched' | 'not vendored';
}

interface Source extends Pick<UpstreamSource, 'name' | 'slug' | 'origin' | 'pin' | 'track' | 'license'> {
  originHref?: string;
  pinHref?: string;
  licenseTexts: { name: string; text: string }[];
  skills: SourceSkill[];
}

export interface BaseLayerPage extends Page {
  kind: 'BaseLayer';
  sources: Source[];
}

export const baseLayerRoutes: RouteKind<Site> = {
  ofSite(site) {
    const { upstream } = site.library;
    const route = pageRoute<BaseLayerPage>(site, BASE_LAYER_ADDRESS, async () => ({
      kind: 'BaseLayer',
      title: 'Base layer',
      section: BASE_LAYER_ADDRESS,
      sources: await Promise.all(upstream.map((source) => describe(site, source))),
    }));
    return upstream.length > 0 ? [route] : [];
  },
};

async function describe(site: Site, source: UpstreamSource): Promise<Source> {
  const { name, slug, origin, pin, track, license } = source;
  const repository = pin.includes(':') ? undefined : webPageOf(expandShorthand(origin));
  const licenseTexts = await Promise.all(
    source.licenseFiles.map(async (location) => {
      const bytes = (await site.library.read(location)).subarray(0, limits.shownTextBytes);
      return { name: posix.basename(location), text: new TextDecoder().decode(bytes).trimEnd() };
    }),
  );
  return {
    name,
    slug,
    origin,
    originHref: repository ?? (/^https?:\/\//.test(origin) ? origin : undefined),
    pin,
    pinHref: repository && `${repository}/commit/${pin}`,
    track,
    license,
    licenseTexts,
    skills: skillsOf(site, source),
  };
}

function skillsOf({ library, addresses }: Site, source: UpstreamSource): SourceSkill[] {
  const vendored = library.skills.flatMap((shown) =>
    [shown, ...shown.overrides]
      .filter((skill) => skill.vendored?.source.slug === source.slug)
      .map((skill) => ({ skill, shown })),
  );
  const present = new Set(vendored.flatMap(({ skill }) => [skill.name, skill.folderName]));
  return [
    ...vendored.map(({ skill, shown }): SourceSkill => {
      const state = skill !== shown ? 'overridden' : skill.vendored?.patch ? 'patched' : undefined;
      const href = addresses.skill(shown) + (state ? '#page.changes' : '');
      return { name: skill.name, href, description: skill.description, state };
    }),
    ...source.skills
      .filter((name) => !present.has(name))
      .map((name): SourceSkill => ({ name, description: '', state: 'not vendored' })),
  ];
}
