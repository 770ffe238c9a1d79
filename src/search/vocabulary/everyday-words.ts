/** Words that turn up in a request on any subject. They may be rare in a library, and still say little. */
export const EVERYDAY_WORDS = `
able, add, after, against, ago, allow, almost, along, already, always, another, answer, anymore, anyone, app,
application, around, ask, away, back, bad, before, behind, best, better, between, big, bring, build, bunch, change,
check, code, come, company, couple, create, current, day, deal, different, done, down, during, easy, enough, entire,
every, everyone, everything, exist, far, feel, file, find, fine, first, folder, follow, full, generate, good, great,
half, handle, happen, hard, hour, huge, idea, inside, instead, kind, know, large, last, later, leave, less, little,
long, look, lot, make, maybe, mean, minute, month, morning, move, never, new, next, nice, nobody, nothing, now, off,
okay, old, once, one, open, out, over, own, part, people, pick, place, point, pretty, project, proper, put, quick,
ready, real, right, run, same, say, see, seem, service, set, several, show, side, simple, since, small, soon, sort,
start, stay, still, stop, stuff, sure, take, team, think, three, throw, time, today, together, tomorrow, tool, turn,
two, under, until, up, use, user, week, well, whole, without, work, write, year, yesterday
`;
