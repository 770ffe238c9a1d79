// Loaded into the command with --import. Tests may run as root, who has a home and may write anywhere.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import os from 'node:os';

function refuse(code) {
  throw Object.assign(new Error(code), { code });
}

const { mkdtempSync } = fs;
fs.mkdtempSync = (prefix) => (/[\\/]locked[\\/]/.test(prefix) ? refuse('EACCES') : mkdtempSync(prefix));
os.homedir = () => refuse('ERR_SYSTEM_ERROR');
syncBuiltinESMExports();
