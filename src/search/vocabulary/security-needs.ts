import type { Need } from './need.ts';
import { AGENT, CODE, SAFE } from './common-words.ts';

export const SECURING: Need[] = [
  {
    is: 'security review, security audit, security scan, vulnerability scan, security best practice',
    has: 'security scanner, security assessment',
    cues: 'security holes, security problems, security issues, can it be hacked',
    pair: [`${CODE}, app, api, endpoint, site`, SAFE],
  },
  {
    is: 'false positive, true positive, exploitability',
    has: 'vulnerability report, bug bounty, finding triage',
    cues: 'false alarm, worth fixing, how serious, how bad',
    pair: [
      'finding, vulnerability, bug, report, alert, cve, hole',
      'real, legit, valid, genuine, bogus, exploitable',
    ],
  },
  {
    is: 'variant analysis, similar bug, similar vulnerability',
    cues: 'same bug, same mistake, same flaw, other places, elsewhere, anywhere else, other instances, more like this',
  },
  {
    is: 'taint, data flow, dataflow',
    cues: 'user input, untrusted input, unsanitized, sink',
  },
  {
    is: 'attack surface, entry point, entrypoint',
    cues: 'exposed, externally callable, publicly callable, reachable, from outside, anyone can call',
  },
  {
    is: 'memory safety, memory corruption, memory error, use after free, buffer overflow',
    has: 'sanitizer, asan, valgrind, undefined behavior',
    cues: 'segfault, segmentation fault, out of bounds, double free, dangling pointer, corrupts memory',
  },
  {
    is: 'fuzzing, fuzzer, fuzz',
    pair: ['random, garbage, malformed, junk, weird, invalid', 'input, data, bytes, files'],
  },
  {
    is: 'constant time, side channel, timing attack',
    pair: ['timing, how long, duration', 'leak, secret, key, password, reveal'],
  },
  {
    is: 'zeroization, zeroize, secure erase',
    pair: ['secrets, keys, passwords', 'wipe, erase, cleared, scrub, linger, in memory'],
  },
  {
    is: 'secret scanning, leaked secret, leaked credential, hardcoded secret, exposed secret, push protection',
    has: 'gitleaks, trufflehog, hardcoded credential',
    pair: [
      'secret, key, password, token, credentials',
      'committed, pushed, leaked, exposed, hardcoded, accident, accidentally, rotate',
    ],
  },
  {
    is: 'least privilege, rbac, role assignment, access control, iam',
    has: 'permission, allowlist',
    cues: 'who can, too much access, admin rights, grant access, give access, 403, not allowed',
  },
  {
    is: 'supply chain, dependency audit, vulnerable dependency',
    has: 'npm audit, sbom, typosquatting',
    pair: ['dependencies, packages, libraries, third party', `${SAFE}, vulnerable, abandoned, compromised`],
  },
  {
    is: 'prompt injection, jailbreak, agent security, ai safety, llm security',
    has: 'agentic security, red teaming',
    pair: [`${AGENT}, prompt`, `${SAFE}, trick, manipulate`],
  },
  {
    is: 'guardrail, destructive command, dangerous command, agent governance',
    has: 'pretooluse, policy enforcement, human in the loop',
    cues: 'rm rf, force push, ask before, ask first, confirm before',
    pair: [
      'stop, prevent, block, forbid, never',
      'deleting, wiping, dropping, destroying, dangerous, overwriting',
    ],
  },
  {
    is: 'sandbox, sandboxed, sandboxing, isolated environment',
    has: 'devcontainer',
    cues: 'untrusted code, throwaway, disposable',
  },
  {
    is: 'malware, ransomware, threat hunting, threat detection',
    has: 'yara, ioc, sigma rule, forensics',
    cues: 'trojan, virus, backdoor, infected, suspicious file, phishing',
  },
  {
    is: 'reverse engineering, binary analysis, disassembly, decompile',
    has: 'ghidra, dwarf, elf, compiled binary',
    cues: 'no source, executable, symbols',
  },
  {
    is: 'penetration test, penetration testing, pentest',
    has: 'burp, zap, nmap, metasploit',
    cues: 'break in, intercepted, proxy history, ethical hacking',
  },
  {
    is: 'audit prep, audit preparation, audit readiness, prepare for audit',
    has: 'before an audit, before audit',
    pair: ['audit, auditors, certification', 'prepare, ready, upcoming, coming, ahead of, before'],
  },
  {
    is: 'footgun, misuse, error prone, insecure default, pitfall',
    cues: 'easy to get wrong, use wrongly, use incorrectly, shoot themselves, foolproof',
  },
  {
    is: 'gdpr, ccpa, data protection, personal data, pii',
    has: 'anonymization, pseudonymization, redaction',
    cues: 'right to be forgotten, delete their data, customer data, europe, eu, anonymize, redact, privacy law',
  },
  {
    is: 'data breach, incident response',
    cues: 'got hacked, been hacked, data leak, data was stolen, database leaked',
  },
];
