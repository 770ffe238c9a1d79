import { commands } from './surfaces/commands.ts';
import { mcp } from './surfaces/mcp.ts';
import { outputs } from './surfaces/outputs.ts';
import { routes } from './surfaces/routes.ts';
import { rules } from './surfaces/rules.ts';

/** Each looks at one public part of the package from outside, and gives what it finds as lines of text. */
export const surfaces = { commands, outputs, rules, routes, mcp };
