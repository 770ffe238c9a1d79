// Sets of words that many needs pair with others.

export const FAILING = `fail, failure, break, red, error, crash, not working, doesn't work, stopped working,
  won't pass, not passing`;
export const OUTDATED = 'old, outdated, out of date, up to date, stale, latest, newer, behind, update';
export const SAFE = 'safe, unsafe, secure, insecure, risky, dangerous, malicious, trust, hijack, abuse, hack';
export const LOOK_OVER = `look at, look over, go over, check, review, feedback, critique, sanity check, eyes,
  proofread, thoughts on`;
export const CHOOSE = 'which, choose, pick, decide, should i, should we, versus, vs, better, compare';
export const CODE = 'code, codebase, repo, repository, project, source';
export const AGENT = 'agent, assistant, ai, claude, copilot, cursor, codex, model, llm, bot, chatbot';
