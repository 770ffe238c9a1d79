import type { Subject } from '../concept.ts';

export const LANGUAGES: Subject[] = [
  {
    name: 'Python',
    family: 'language',
    is: 'python, py',
    has: `pip, pypi, poetry, uv, virtualenv, venv, pyproject, pytest, ruff, mypy, pydantic, asyncio,
      pandas, numpy, jupyter, conda, celery, sqlalchemy, streamlit`,
    parts: [
      { name: 'Django', family: 'framework', is: 'django' },
      { name: 'FastAPI and Flask', family: 'framework', is: 'fastapi, flask' },
    ],
  },
  {
    name: 'JavaScript and TypeScript',
    family: 'language',
    is: 'javascript, typescript, js, ts, ecmascript',
    has: `nodejs, npm, pnpm, yarn, deno, bun, eslint, jest, vitest, webpack, vite, esbuild, tsconfig,
      nestjs, expressjs, fastify, electron, zod`,
    cues: 'node',
  },
  {
    name: '.NET',
    family: 'language',
    is: 'dotnet, csharp, fsharp',
    has: `nuget, aspnet, blazor, entity framework, ef core, efcore, xunit, nunit, mstest, tunit,
      msbuild, csproj, roslyn, linq, maui, wpf, winforms, winui, xaml, razor, visual basic, aspire`,
  },
  {
    name: 'Java and Kotlin',
    family: 'language',
    is: 'jvm',
    has: 'maven, gradle, scala, groovy',
    parts: [
      {
        name: 'Java',
        is: 'java',
        has: `jdk, junit, javadoc, jakarta, javax, hibernate, jpa, quarkus, micronaut, graalvm,
          mockito, tomcat`,
      },
      { name: 'Kotlin', is: 'kotlin', has: 'ktor' },
      {
        name: 'Spring',
        family: 'framework',
        is: 'spring boot, springboot, spring framework',
        has: 'spring data, spring security, spring mvc',
        cues: 'spring',
      },
    ],
  },
  {
    name: 'Go',
    family: 'language',
    is: 'golang',
    has: 'goroutine, go module, gofmt, go code, go project, go sdk, go mod',
    cues: 'go',
  },
  {
    name: 'Rust',
    family: 'language',
    is: 'rust',
    has: 'cargo, clippy, tokio, rustc, serde',
    cues: 'crate, borrow checker',
  },
  {
    name: 'C and C++',
    family: 'language',
    is: 'cpp, c code, c program',
    has: 'cmake, clang, gcc, llvm, gdb, valgrind, vcpkg',
    cues: 'segfault, pointer',
  },
  {
    name: 'PHP',
    family: 'language',
    is: 'php',
    has: 'phpunit, phpcs, phpstan, laravel, symfony, drupal',
    cues: 'composer',
  },
  {
    name: 'Ruby',
    family: 'language',
    is: 'ruby',
    has: 'rails, rspec, rubocop, rubygems, gemfile',
    cues: 'gem',
  },
  { name: 'Swift', family: 'language', is: 'swift', has: 'swiftui, objective c, uikit, xcode' },
  { name: 'Elixir and Erlang', family: 'language', is: 'elixir, erlang', has: 'ecto, liveview' },
  {
    name: 'Shell and terminal',
    is: 'shell, terminal, command line, 命令行',
    has: 'shell script, tmux, dotfiles, makefile, ssh, tui',
    cues: 'console, one liner',
    parts: [
      { name: 'Bash', is: 'bash, zsh', has: 'shellcheck, awk, sed, jq' },
      { name: 'PowerShell', is: 'powershell', has: 'cmdlet, pester, batch file' },
    ],
  },
  {
    name: 'Linux and systems',
    is: 'linux, unix, sysadmin',
    has: 'ubuntu, debian, fedora, centos, rhel, arch linux, systemd, selinux, apt, dnf, pacman',
    cues: "disk full, won't boot, kernel, daemon",
    parts: [
      {
        name: 'Networking',
        is: 'networking',
        has: 'dns, tcp, firewall, vpn, subnet, load balancer, reverse proxy, nginx',
        cues: 'unreachable, connection refused, port',
      },
    ],
  },
];
