import {
  byOrigin,
  describeCapability,
  mentionsIn,
  nothingFoundIn,
  shownAs,
  summarise,
  UNINSPECTED_REASONS,
} from '../../capabilities/summary.ts';
import type { Capability, CapabilityKind, Inspection } from '../../model/capability.ts';
import { plural, truncate } from '../../model/text.ts';
import type { Site } from '../site.ts';
import { fileLinkAt } from './file-link.ts';

export interface PanelItem {
  subject: string;
  /** The file, and the line if there is one. */
  place: string;
  href?: string;
  quote?: string;
}

export interface PanelRow {
  kind: CapabilityKind | 'uninspected' | 'mention';
  text: string;
  items: PanelItem[];
  /** How many items are left out. */
  more: number;
}

/** The "What it can do" panel of a skill or plugin. */
export interface CapabilityPanel {
  /** How many files an install from the repository delivers besides those that were read for this. */
  unpublished?: number;
  /** What it has by itself, and then what each of its plugins brings, under a `title`. */
  parts: { title?: string; finding?: string; rows: PanelRow[] }[];
}

const MOST_ITEMS = 40;

export function capabilityPanel(site: Site, inspection: Inspection): CapabilityPanel {
  function row<Found>(
    kind: PanelRow['kind'],
    text: string,
    all: Found[],
    itemOf: (found: Found) => PanelItem,
  ): PanelRow[] {
    const items = all.slice(0, MOST_ITEMS).map(itemOf);
    return items.length > 0 ? [{ kind, text, items, more: all.length - items.length }] : [];
  }
  function evidence(capability: Capability): PanelItem {
    const { location, line, quote } = capability;
    const { path, href } = fileLinkAt(site, location, line);
    return { subject: truncate(shownAs(capability), 300), place: `${path}:${line}`, href, quote };
  }

  const parts = byOrigin(inspection).map((part) => {
    const [lines, mentions, { title, uninspected }] = [summarise(part), mentionsIn(part), part];
    const rows = [
      ...lines.flatMap(({ kind, text, capabilities }) => row(kind, text, capabilities, evidence)),
      ...row(
        'uninspected',
        `${plural(uninspected.length, 'file')} not inspected`,
        uninspected,
        ({ location, path, reason }) => {
          return { subject: path, place: UNINSPECTED_REASONS[reason], href: fileLinkAt(site, location).href };
        },
      ),
      ...row('mention', plural(mentions.length, 'mention'), mentions, (found) => {
        return { ...evidence(found), subject: truncate(describeCapability(found), 300) };
      }),
    ];
    return { title, finding: title || lines.length > 0 ? undefined : nothingFoundIn(part, inspection), rows };
  });
  return { parts };
}
