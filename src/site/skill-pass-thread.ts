import { answerRequests } from '../threads/thread.ts';
import { passForSite } from './skill-pass.ts';

answerRequests(passForSite);
