import { runTasks } from '../threads/task.ts';

runTasks({
  html: () => import('../site/documents/render-document.ts'),
  source: () => import('../site/pages/source-view.ts'),
});
