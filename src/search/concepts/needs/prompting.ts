import type { Need } from '../concept.ts';
import { AGENT, COSTLY } from './common-words.ts';

const ANSWERS = 'answers, responses, replies, output';

export const PROMPTING: Need[] = [
  {
    is: 'concise, terse, brevity, verbosity, shorthand',
    has: 'response compression, fewer tokens',
    cues: 'wordy, verbose, long winded, rambling, chatty, talks too much, to the point, less text, waffle',
    pair: [ANSWERS, 'shorter, short, brief, too long'],
  },
  {
    is: 'plain english, plain language, non technical, jargon, eli5',
    cues: `not technical, not a programmer, not a developer, simple terms, simple words, layman, like i'm five,
      never coded, explain simply`,
  },
  {
    is: 'agent memory, persistent memory, long term memory, memory file, memory instruction',
    has: 'lessons learned, remember, handoff',
    cues: 'forgets, next session, between sessions, across sessions, same mistakes, repeat myself, where we left off',
  },
  {
    is: 'context window, context management, context engineering, token budget',
    has: 'compaction',
    cues: 'out of context, context is full, too many tokens, which files does it need',
  },
  {
    is: 'token usage, usage metrics, usage report, token cost',
    pair: ['tokens, credits, seats', `${COSTLY}, how many, used`],
  },
  {
    is: 'agents md, claude md, copilot instructions, custom instructions, cursor rules',
    has: 'project memory, ai ready',
    pair: [AGENT, 'conventions, instructions, our rules, our style, house rules'],
  },
  {
    is: 'subagent, sub agent, multi agent, orchestration, parallel agent',
    cues: 'fan out, farm out, delegate',
    pair: ['agents', 'several, multiple, team of, parallel, specialist, specialized, helper, coordinate'],
  },
  {
    is: 'parallel, concurrently, independent task',
    cues: 'at the same time, at once, simultaneously',
  },
  {
    is: 'mcp server, tool calling, function calling, custom tool',
    pair: [AGENT, 'call my, call our, access our, access my, use our, talk to our, as tools, expose'],
  },
  {
    is: 'hook, pretooluse, posttooluse',
    cues: 'after every, before every, after each, before each, every time it, whenever it, on save, intercept',
  },
  {
    is: 'slash command, custom command',
    cues: 'shortcut, reusable prompt, saved prompt',
  },
  {
    is: 'skill description, skill triggering, skill activation',
    pair: ['skill', 'triggers, loads, fires, activates, ignored, picked up'],
  },
  {
    is: 'eval, evaluator, llm as judge, llm as a judge, llm evaluation',
    has: 'rubric, golden dataset',
    pair: [`${ANSWERS}, chatbot, llm`, 'score, grade, measure, judge, rate, accuracy, got worse, how good'],
  },
  {
    is: 'prompt optimization, prompt optimizer, prompt engineering, prompt refinement, improve prompt',
    pair: ['prompt', 'better, improve, polish, rewrite, sharpen, vague, tune, refine'],
  },
  {
    is: 'fact check, fact checking, hallucination, verifiable claim',
    has: 'citation, grounding',
    cues: 'made up, makes things up, making things up, is it true, is this true, is this accurate',
    pair: ['facts, claims, sources', 'verify, check, confirm'],
  },
  {
    is: 'rag, retrieval augmented, semantic search',
    pair: ['documents, docs, pdfs, notes, files', 'chat with, ask questions, answer questions, by meaning'],
  },
  {
    is: 'fine tuning, fine tune, model training',
    has: 'lora, hyperparameter, training data',
    cues: 'train on, overfitting, my own model',
  },
  {
    is: 'clarifying question, requirements gathering, elicitation, clarify',
    has: 'user intent, brainstorming',
    cues: 'ask me, interview me, rough idea, half baked, flesh out, talk it through, not sure what i want',
  },
  {
    is: "devil's advocate, pre mortem, red team, blind spot, assumption",
    cues: "poke holes, tear apart, argue against, push back, what am i missing, challenge me, won't work",
    pair: [
      'plan, idea, proposal, reasoning, strategy',
      'flaws, weaknesses, fail, criticize, challenge, holes',
    ],
  },
  {
    is: 'implementation plan, task breakdown, work breakdown, breakdown',
    cues: 'step by step plan, plan of attack, what order',
    pair: ['break, split, turn, slice, chop', 'steps, tasks, stories, subtasks, phases, pieces'],
  },
  {
    is: 'executing plan, execute plan, plan execution, executing implementation plan, plan to execute',
    pair: ['plan', 'carry out, work through, follow, go ahead, do it, execute'],
  },
  {
    is: 'prioritization, prioritize, prioritizing',
    has: 'rice, moscow, triage',
    cues: 'what to do first, tackle first, fix first, most important, what matters, work on next, quick wins',
  },
  {
    is: 'prd, product requirement, requirements document, user story, acceptance criteria',
    cues: 'what to build, should do, scope out, feature brief, one pager',
  },
  {
    is: 'small step, incremental, baby step',
    cues: 'one step at a time, bit by bit, little by little, piece by piece, one at a time',
  },
  {
    is: 'quickstart, quick start, getting started, beginner',
    cues: 'never used, first time, where do i begin, where do i start, new to, basics, hello world',
  },
];
