import { statSync } from 'node:fs';
import { availableParallelism, cpus, totalmem } from 'node:os';
import { markdownFiles } from './library.js';

/** @param {number[]} values */
export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = sorted.slice((sorted.length - 1) >> 1, (sorted.length >> 1) + 1);
  return middle.reduce((sum, value) => sum + value, 0) / middle.length;
}

/**
 * @param {string} title
 * @param {import('./cases.js').Bench} bench
 */
export function formatHeader(title, { library, skills, runs }) {
  const files = markdownFiles(library, skills);
  const megabytes = files.reduce((sum, file) => sum + statSync(file).size, 0) / 1e6;
  return [
    `${title}: ${skills.length} skills, ${files.length} Markdown files, ${megabytes.toFixed(1)} MB`,
    `${cpus()[0]?.model}, ${availableParallelism()} cores, ${Math.round(totalmem() / 2 ** 30)} GiB, ` +
      `${process.platform}, Node ${process.versions.node}`,
    `Runs of each: ${runs}. Memory is the peak resident size of the whole process tree, on Linux.`,
  ].join('\n');
}

/**
 * A table of medians, with each row's ratio to the first.
 * @param {import('./cases.js').Result} result
 */
export function formatCase({ title, rows, note }) {
  const medians = rows.map(({ name, samples }) => {
    const times = samples.map(({ seconds }) => seconds);
    const range = `${Math.min(...times).toFixed(2)} to ${Math.max(...times).toFixed(2)} s`;
    return { name, range, seconds: median(times), bytes: median(samples.map(({ bytes }) => bytes)) };
  });
  const ratio = (/** @type {number} */ value, /** @type {number | undefined} */ first) =>
    first && rows.length > 1 ? `${(value / first).toFixed(2)}×` : '';
  const table = [
    ['', 'median', 'ratio', 'range', 'memory', 'ratio'],
    ...medians.map(({ name, range, seconds, bytes }) => [
      name,
      `${seconds.toFixed(2)} s`,
      ratio(seconds, medians[0]?.seconds),
      range,
      bytes ? `${Math.round(bytes / 1e6)} MB` : 'unknown',
      ratio(bytes, medians[0]?.bytes),
    ]),
  ];
  const widths = [10, 9, 21, 10, 8];
  const lines = table.map(([name = '', ...cells]) =>
    `  ${name.padEnd(18)}${cells.map((cell, column) => cell.padStart(widths[column] ?? 0)).join('')}`.trimEnd(),
  );
  return ['', title, ...lines, ...(note ? [`  ${note}`] : [])].join('\n');
}
