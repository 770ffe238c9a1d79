export { createProgress } from '../model/progress.ts';
