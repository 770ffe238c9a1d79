/** Each group holds words that people use for much the same thing when they ask for work on software. */
export const SYNONYMS = `
create, make, generate, build, write, draft, produce; scaffold, bootstrap, starter, boilerplate, initialize;
delete, remove, drop, erase; update, edit, modify, change, revise; upgrade, update, bump, migrate;
migrate, move, port, convert; convert, turn, transform, translate; fix, repair, resolve, correct;
debug, troubleshoot, diagnose, investigate; bug, defect, error, fault, problem; broken, failing, crash, error;
check, verify, validate, confirm; review, audit, inspect, assess, evaluate, critique; find, search, locate, discover;
explain, describe, teach, understand; learn, tutorial, study; summary, summarize, overview, digest, recap;
slow, performance, speed, latency, sluggish; fast, faster, speed, optimize, performance; improve, enhance, better;
refactor, restructure, clean up, tidy, simplify; deploy, ship, release, publish; install, set up, configure;
undo, revert, roll back, restore; split, break down, divide, decompose; merge, combine, join;
finish, complete, done, wrap up; start, begin, kick off; plan, roadmap, outline; idea, brainstorm;
requirement, specification; issue, ticket; task, todo; docs, manual, guide; changelog, release notes;
diagram, chart, graph, visualize; draw, sketch, diagram; image, picture, photo; video, movie, clip;
slides, presentation, deck, powerpoint; spreadsheet, excel, workbook; email, mail; article, blog, post;
login, log in, sign in, authentication; password, secret, credential; permission, access, role, privilege;
secure, security, vulnerability, harden; hacked, compromised, breach, malware; attack, threat, exploit;
cost, price, bill, spend, expensive, budget; monitor, observability, telemetry; outage, incident, downtime;
site, website; folder, directory; repository, codebase; library, package, dependency; plugin, extension, addon;
container, docker; pipeline, workflow; database, sql; method, function; frontend, user interface;
layout, design, style; client, customer; colleague, teammate, coworker; meeting, call; production, live;
old, legacy, outdated, stale; unused, dead; duplicate, copy, clone; big, large, huge; small, tiny, minimal;
parallel, concurrent, simultaneous; flaky, intermittent, unreliable; mock, stub, fake; feedback, comment;
choose, pick, select, decide; suggest, recommend; compare, diff; remember, memory; terminal, shell, command line;
accessibility, screen reader; translate, localize; mobile, phone; schedule, cron, recurring; save, store, persist
`;
