import { indexFile } from '../search/build-index.ts';
import { answerRequests } from '../threads/thread.ts';

answerRequests(indexFile);
