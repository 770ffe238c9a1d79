#!/usr/bin/env node
import { keepCompiledCode } from '../cache/cache-home.ts';

// Node caches only the modules that it loads after this.
if (!process.argv.includes('--no-cache')) keepCompiledCode();
await import('./program.ts');
