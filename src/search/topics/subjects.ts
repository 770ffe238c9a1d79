/**
 * Common subjects, for the skills that a library's own labels and words leave apart. Each line is a title, the phrases
 * that name the subject, and after a semicolon those that belong to it. A phrase with a star has other senses. It counts
 * only in a skill's name, and for a subject of software only in a library about software.
 */
export const SOFTWARE_SUBJECTS = `
Python: python; pypi, pytest, ruff, mypy, django, fastapi, flask
JavaScript and TypeScript: javascript, typescript; nodejs, eslint, jest, vitest, nestjs
.NET: dotnet, csharp; nuget, aspnet, blazor, entity framework, ef core, xunit, nunit, mstest, msbuild, maui, winui
Java and Kotlin: java, kotlin; jvm, maven, gradle, junit, javadoc, spring boot, springboot, quarkus
Go: golang
Rust: rust*; cargo*
C and C++: cpp; cmake, clang
PHP: php; phpunit, laravel, symfony
Ruby: ruby*; rails*, rspec
Swift: swift*; swiftui, xcode
Shell and terminal: shell script, 命令行; bash*, zsh, powershell
Linux and systems: linux; ubuntu, debian, fedora, centos, systemd
Frontend: frontend, front end, 前端; react*, vue, angular*, svelte, nextjs, next js, css, tailwind
Accessibility: accessibility*, a11y, 无障碍; wcag, screen reader
APIs and backend: backend, api design, 后端; rest api, graphql, grpc, openapi, swagger, typespec
Mobile and desktop apps: mobile app, desktop app; ios, android, flutter, react native, maui, winui, wpf, tauri
WordPress: wordpress, wp; woocommerce
Blockchain: blockchain, smart contract; solidity, ethereum, solana, erc20
Localization: internationalization, i18n, l10n, 国际化; localization*
Testing: testing*, test*, 测试; unit test, unit testing, e2e, tdd, test driven, pytest, jest, vitest, junit, xunit, fuzzing, fuzzer
Debugging: debugging*, debug*, 调试; troubleshooting*, troubleshoot*, stack trace
Code review: code review, 代码审查; pr review, pull request review, review comment
Code quality: code quality; refactor*, refactoring*, 重构, code smell, technical debt, linter, linting*, lint*, code style
Migrations and upgrades: migration*, 迁移; migrate*, upgrade*, modernize*, modernization*
Performance: performance*, perf*, 性能; profiler, benchmark*, core web vitals
Architecture: architecture*, 架构; design pattern, dependency injection, domain driven, ddd, adr, decision record
Git and GitHub: git; github*, gh*, commit*, commit message, worktree, pr*, branch*
Azure: azure; bicep, cosmos db, cosmosdb
AWS: aws; cloudformation, dynamodb
Google Cloud: google cloud, gcp; bigquery
Cloud and infrastructure: infrastructure as code, 运维; terraform, opentofu, pulumi, bicep, ansible
Containers: container*, 容器; containerize, docker, dockerfile, kubernetes, k8s
CI and deployment: ci cd, continuous integration, 部署; ci*, github actions, gitlab ci, deploy*, deployment*
Monitoring and incidents: observability, 监控; opentelemetry, prometheus, grafana, incident*, postmortem, 日志
Security: security*, 安全; vulnerability, 漏洞, owasp, threat model, threat modeling, malware, codeql, semgrep, cryptographic
Databases: database*, 数据库; sql, postgresql, postgres, mysql, sqlite, mongodb, ef core, cosmos db
Documentation: documentation*, docs*, 文档; readme, docstring, javadoc, jsdoc
MCP: mcp*, model context protocol
Agents and skills: agent skill, 智能体; skill*, agent*, agentic, subagent, custom agent, agents md, claude md, copilot instructions
Prompts: prompt engineering, 提示词; prompt*, system prompt
Editors and extensions: vscode, vs code; jetbrains, neovim, language server, lsp, editorconfig
Dependencies: dependency management, 依赖; dependency*, dependabot, renovate, nuget, supply chain*
Planning: planning*, plan*; implementation plan
`;

export const OTHER_SUBJECTS = `
AI and machine learning: machine learning, 机器学习; deep learning, neural network, pytorch, fine tuning
Data and analytics: data analysis, data science, 数据分析; data pipeline, etl, power bi, tableau
Diagrams: diagramming, 流程图; diagram*, flowchart, mermaid, plantuml, drawio, draw io, excalidraw
Design: ui design, web design, graphic design, frontend design; figma, penpot, wireframe, design system
Images, audio and video: image generation, 图片, 视频; image*, video*, illustration, infographic, ffmpeg, podcast
Office documents: office document; pdf*, docx, word document, spreadsheet, xlsx, powerpoint, pptx, slide deck
Writing: copywriting, 写作; copy editing, proofreading, blog post, newsletter
Marketing: marketing, 营销; go to market, gtm, advertising, ad campaign, seo
Sales and support: sales, 销售; customer support, cold email, cold outreach, lead generation
Business platforms: crm, erp; salesforce, power platform, power apps, power automate, dataverse, microsoft 365, sharepoint
Communication: internal communication; email*, meeting*, meeting notes, meeting minutes, status report, 邮件, 会议
Learning: tutorial, mentoring; curriculum, flashcard, educational, exam
Finance: finance, 财务; accounting, bookkeeping, payroll, invoice, cash flow
People and careers: hiring, recruiting, 招聘; job description, job interview, performance review, cover letter, 简历
Privacy and legal: privacy, legal; gdpr, hipaa, terms of service, nda
`;
