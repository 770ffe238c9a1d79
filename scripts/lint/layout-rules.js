import { join, relative, sep } from 'node:path';
import { chainOfImports, importsIn } from './imports.js';

/** @import { Rule } from 'eslint' */

/** @type {(context: Rule.RuleContext, file: string) => string} */
const pathInSource = ({ cwd }, file) => relative(join(cwd, 'src'), file).replaceAll(sep, '/');

/** @type {(context: Rule.RuleContext, offset: number, message: string) => void} */
const report = (context, offset, message) =>
  context.report({ loc: context.sourceCode.getLocFromIndex(offset), message });

/** @type {Rule.RuleModule} */
const importOrder = {
  meta: { type: 'problem', schema: [{ type: 'array' }] },
  create: (context) => ({
    Program() {
      /** @type {string[][]} */
      const rows = context.options[0];
      /** @param {string} file */
      function placeOf(file) {
        const [folder = ''] = pathInSource(context, file).split('/');
        return { folder, row: rows.findIndex((folders) => folders.includes(folder)) };
      }
      const from = placeOf(context.filename);
      if (from.row === -1)
        return report(context, 0, `Give ${from.folder} a row of the layout in eslint.config.js.`);
      for (const { target, offset } of importsIn(context.filename, context.sourceCode.text)) {
        const to = placeOf(target);
        if (to.folder !== from.folder && to.row >= from.row)
          report(
            context,
            offset,
            `${from.folder} may import only from the rows above it, and ${to.folder} is not in one.`,
          );
      }
    },
  }),
};

/** @type {Rule.RuleModule} */
const noCycle = {
  meta: { type: 'problem' },
  create: (context) => ({
    Program() {
      for (const { target, offset } of importsIn(context.filename, context.sourceCode.text)) {
        const chain = chainOfImports(target, context.filename);
        if (!chain) continue;
        const paths = [context.filename, ...chain].map((file) => pathInSource(context, file));
        report(context, offset, `These files import each other: ${paths.join(' → ')}.`);
      }
    },
  }),
};

export const layoutRules = { 'import-order': importOrder, 'no-cycle': noCycle };
