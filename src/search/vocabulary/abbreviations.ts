/** Each group spells one thing in several ways. A library's own acronyms are found by `acronymsIn`. */
export const ABBREVIATIONS = `
a11y, accessibility; i18n, internationalization; l10n, localization; k8s, kube, kubernetes; o11y, observability;
e2e, end to end; pr, pull request; mr, merge request; ci, continuous integration;
cd, continuous delivery, continuous deployment; db, database; repo, repository; doc, docs, documentation;
config, cfg, conf, configuration; env, environment; var, variable; dep, deps, dependency; pkg, package;
lib, library; app, application; dev, development; prod, production; perf, performance; infra, infrastructure;
auth, authn, authentication; authz, authorization; spec, specification; msg, message; img, image;
fn, func, function; dir, directory; cmd, command; admin, administrator; stats, statistics; arch, architecture;
vuln, vulnerability; sec, security; creds, credentials; cert, certificate; impl, implementation;
regex, regexp, regular expression; js, javascript; ts, typescript; py, python; rb, ruby; golang, go;
md, markdown; yml, yaml; pg, postgres, postgresql; mongo, mongodb; mssql, sql server; tf, terraform;
gh, github; gha, github actions; wp, wordpress; rn, react native; vscode, visual studio code;
pwsh, powershell; az, azure; aws, amazon web services; gcp, google cloud; m365, o365, microsoft 365;
ppt, pptx, powerpoint; xls, xlsx, excel; otel, opentelemetry; ui, user interface; ux, user experience;
cli, command line; os, operating system; vm, virtual machine; ai, artificial intelligence;
ml, machine learning; llm, large language model; nlp, natural language processing;
rag, retrieval augmented generation; mcp, model context protocol; qa, quality assurance;
tdd, test driven development; bdd, behavior driven development; ddd, domain driven design;
oop, oo, object oriented; di, dependency injection; orm, object relational mapping;
adr, architecture decision record; prd, product requirements document; rfc, request for comments;
poc, proof of concept; mvp, minimum viable product; rca, root cause analysis; iac, infrastructure as code;
sre, site reliability; slo, service level objective; sla, service level agreement; sso, single sign on;
mfa, 2fa, multi factor, two factor; rbac, role based access; xss, cross site scripting;
csrf, cross site request forgery; sqli, sql injection; pii, personal data; seo, search engine optimization;
cms, content management; cdn, content delivery network; ssr, server side rendering; spa, single page application;
pwa, progressive web app; erd, entity relationship diagram; bi, business intelligence;
kpi, key performance indicator; gtm, go to market; ocr, optical character recognition; tts, text to speech;
semver, semantic versioning; sbom, software bill of materials; wip, work in progress;
ado, azure devops; rhel, red hat; oss, open source; ef, entity framework; sdk, software development kit;
gui, graphical interface; ds, data science; dx, developer experience; icp, ideal customer profile;
plg, product led growth; roi, return on investment; cta, call to action; faq, frequently asked questions;
toc, table of contents; uat, user acceptance testing; cwv, core web vitals; wasm, webassembly; k3s, kubernetes;
param, parameter; arg, argument; lang, language; ext, extension; pic, picture; vid, video; req, requirement
`;
