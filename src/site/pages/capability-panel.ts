import { distinctCapabilities } from '../../capabilities/compare.ts';
import {
  blindSpots,
  describeCapability,
  summarise,
  UNINSPECTED_REASONS,
} from '../../capabilities/summary.ts';
import { isCounted, type Capability, type CapabilityKind, type Inspection } from '../../model/capability.ts';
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
  /** Set when nothing that counts was found. */
  finding?: string;
  rows: PanelRow[];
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
  function evidence({ subject, location, line, quote }: Capability): PanelItem {
    const { path, href } = fileLinkAt(site, location, line);
    return { subject: truncate(subject, 300), place: `${path}:${line}`, href, quote };
  }

  const lines = summarise(inspection);
  const counted = new Set(distinctCapabilities(inspection).map(describeCapability));
  const mentions = inspection.capabilities.filter(
    (found) => !isCounted(found) && !counted.has(describeCapability(found)),
  );
  const { uninspected } = inspection;
  const nothing =
    blindSpots(inspection).length > 0
      ? 'Nothing was found in the files that were inspected.'
      : 'It only instructs: no program, tool or command of note was found.';
  return {
    finding: lines.length === 0 ? nothing : undefined,
    rows: [
      ...lines.flatMap(({ kind, text, capabilities }) => row(kind, text, capabilities, evidence)),
      ...row(
        'uninspected',
        `${plural(uninspected.length, 'file')} not inspected`,
        uninspected,
        ({ location, path, reason }) => {
          return { subject: path, place: UNINSPECTED_REASONS[reason], href: fileLinkAt(site, location).href };
        },
      ),
      ...row('mention', `${plural(mentions.length, 'mention')}, not counted`, mentions, (found) => {
        return { ...evidence(found), subject: truncate(describeCapability(found), 300) };
      }),
    ],
  };
}
