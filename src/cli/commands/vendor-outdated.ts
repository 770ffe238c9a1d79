import { printable } from '../../model/text.ts';
import { outdated } from '../../vendoring/commands/outdated.ts';
import type { FetchOptions } from '../../sources/fetch/fetcher.ts';
import { describeMovement } from '../../sources/pin/movement.ts';
import { print, printJson, tell } from '../output.ts';
import { shellCommand } from '../shell-words.ts';
import { describeNewcomers } from '../../vendoring/plan/newcomers.ts';

export async function reportOutdated(library: string, options: FetchOptions, format: string): Promise<void> {
  const sources = await outdated(library, { ...options, tell: () => undefined });
  if (format === 'json') printJson({ version: 1, sources });
  else if (sources.length === 0) print('No sources are pinned.');
  for (const source of sources) {
    if (source.status === 'failed')
      tell(`error: ${source.slug} was not checked. ${source.error}\n  ${source.hint}`);
    else if (format === 'text') {
      const [newest] = source.newerTags ?? [];
      const review = shellCommand([
        'skillsite',
        'vendor',
        'update',
        source.slug,
        ...(newest ? ['--ref', newest] : []),
        '--dry-run',
      ]);
      const news = describeNewcomers(source.new);
      const advice = source.status === 'outdated' ? `\n  See what changes: ${review}` : '';
      print(
        printable(
          `${source.slug} ${describeMovement(source, source.track ?? undefined)}.${news && `\n  It has ${news}${source.follow ? '' : ', which an update does not take'}.`}${advice}`,
        ),
      );
    }
  }
  if (sources.some(({ status }) => status === 'failed')) process.exitCode = 2;
  else if (sources.some(({ status }) => status === 'outdated')) process.exitCode = 1;
}
