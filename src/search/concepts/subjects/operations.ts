import type { Subject } from '../concept.ts';

export const OPERATIONS: Subject[] = [
  {
    name: 'Azure',
    family: 'cloud',
    is: 'azure',
    has: `bicep, arm template, aks, entra, cosmos db, cosmosdb, app service, application insights,
      app insights, key vault, azd, kusto, kql`,
  },
  {
    name: 'AWS',
    family: 'cloud',
    is: 'aws, amazon web services',
    has: `ec2, s3, aws lambda, cloudformation, cdk, dynamodb, eks, ecs, fargate, cloudwatch, bedrock,
      sagemaker`,
    cues: 'lambda, amazon',
  },
  {
    name: 'Google Cloud',
    family: 'cloud',
    is: 'gcp, google cloud',
    has: 'bigquery, gke, cloud run, firebase, firestore, vertex ai',
  },
  {
    name: 'Cloud and infrastructure',
    is: 'cloud, infrastructure, devops, 运维',
    has: 'serverless, virtual machine, autoscaling',
    cues: 'provision, servers, hosting',
    parts: [
      {
        name: 'Infrastructure as code',
        is: 'infrastructure as code, iac',
        has: 'terraform, opentofu, pulumi, bicep, cloudformation, ansible, cdk',
        cues: 'drift',
      },
      {
        name: 'Cloud costs',
        is: 'cost optimization, finops, cloud cost',
        has: 'cost estimate, cost estimation, rightsizing',
        cues: 'bill, expensive, cheaper, spend, save money, too much money, pricing, cost, price, how much',
      },
    ],
  },
  {
    name: 'Containers',
    is: 'container, containerize, containerization, containerizing, 容器',
    has: 'podman, oci',
    parts: [
      {
        name: 'Docker',
        is: 'docker, dockerfile, dockerize',
        has: 'docker compose, container image',
        cues: 'container, containerize, image size, smaller image, base image',
      },
      {
        name: 'Kubernetes',
        is: 'kubernetes, k8s',
        has: 'kubectl, helm, kustomize, argocd, istio, aks, eks, gke, openshift',
        cues: 'pod, cluster, crashloopbackoff, ingress',
      },
    ],
  },
  {
    name: 'CI and deployment',
    is: 'ci cd, cicd',
    has: 'gitops',
    cues: 'pipeline',
    parts: [
      {
        name: 'Continuous integration',
        is: 'ci, continuous integration',
        has: 'github actions, gitlab ci, jenkins, circleci, azure pipelines, buildkite, build pipeline',
        cues: 'build fails, red build, failing checks, on every push, workflow, runner',
      },
      {
        name: 'Deployment',
        is: 'deploy, deployment, deploying, 部署',
        has: 'rollout, rollback, blue green, canary, feature flag, vercel, netlify, heroku, cloudflare',
        cues: 'go live, ship, put online, host, production, staging, roll back, launch',
      },
      {
        name: 'Releases',
        is: 'release notes, changelog, release management, release process',
        has: 'semver, semantic versioning, versioning, release please',
        cues: 'release, new version, version bump, what changed, tag, publish',
      },
    ],
  },
  {
    name: 'Monitoring and incidents',
    is: 'observability, monitoring, 监控',
    has: `telemetry, opentelemetry, prometheus, grafana, datadog, sentry, splunk, new relic,
      application insights, apm, distributed tracing, instrumentation, alerting, slo`,
    cues: 'metrics, traces, alert, uptime, health',
    parts: [
      {
        name: 'Logs',
        is: 'logging, log analysis, log file, 日志',
        has: 'serilog, log4j, logstash, structured logs',
        cues: 'logs',
      },
      {
        name: 'Incidents',
        is: 'incident, outage, postmortem, post mortem',
        has: 'on call, runbook, sre, disaster recovery',
        cues: 'went down, is down, downtime, paged, what went wrong, blameless',
      },
    ],
  },
  {
    name: 'Security',
    is: 'security, secure, cybersecurity, appsec, 安全',
    has: 'hardening, owasp, penetration test, pentest, malware, yara, burp',
    cues: 'hacked, hacker, attacker, breach, compromised, safe, unsafe, malicious, virus',
    parts: [
      {
        name: 'Vulnerabilities',
        is: 'vulnerability, cve, 漏洞',
        has: 'exploit, xss, csrf, ssrf, sql injection, buffer overflow, prompt injection',
        cues: 'security hole, security bug, injection, exploitable, false positive',
      },
      {
        name: 'Static analysis',
        is: 'static analysis, sast, code scanning',
        has: 'codeql, semgrep, sonarqube, sarif, snyk, taint',
        cues: 'scan',
      },
      {
        name: 'Threat modelling',
        is: 'threat model, threat modeling, threat modelling',
        has: 'stride, attack surface, trust boundary',
        cues: 'attack, threat, what could go wrong',
      },
      {
        name: 'Secrets',
        is: 'secret scanning, secret management, secrets management',
        has: 'leaked secret, leaked credential, key vault, hardcoded secret',
        cues: 'secret, api key, password, token, credential, leaked, accidentally committed',
      },
      {
        name: 'Authentication',
        is: 'authentication, authorization, auth',
        has: 'oauth, oidc, saml, sso, jwt, mfa, rbac, iam, passkey, access control, least privilege',
        cues: 'login, log in, sign in, sign up, permission, role, access denied, forbidden, unauthorized',
      },
      {
        name: 'Cryptography',
        is: 'cryptography, cryptographic, encryption',
        has: 'tls, ssl, constant time, side channel, zeroization',
        cues: 'encrypt, crypto, cipher, certificate, hashing, timing attack',
      },
      {
        name: 'Supply chain',
        is: 'supply chain',
        has: 'sbom, slsa, dependabot, typosquatting',
        cues: 'vulnerable dependency, vulnerable package, abandoned, unmaintained',
      },
    ],
  },
  {
    name: 'Privacy and legal',
    is: 'privacy, legal, regulatory, regulation',
    has: `gdpr, hipaa, ccpa, soc 2, soc2, pci, iso 27001, pii, personal data, data protection,
      terms of service, nda, licensing, copyright`,
    cues: 'compliance, consent, cookie banner, user data, retention, lawyer, contract, license',
  },
];
