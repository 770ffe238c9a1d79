import type { Subject } from '../concept.ts';

export const BUSINESS: Subject[] = [
  {
    name: 'Planning',
    is: 'planning, project management, 计划, 规划',
    has: 'implementation plan, project plan, roadmap, milestone, work breakdown, task breakdown, estimation',
    cues: 'plan, break down, steps, where to start, prioritize, scope, estimate, timeline',
    parts: [
      {
        name: 'Issues and tasks',
        is: 'issue tracker, task management, issue tracking',
        has: 'jira, clickup, asana, trello, kanban, backlog, sprint, scrum, github issue, bug report',
        cues: 'ticket, issue, task, todo, triage, work item, board',
      },
      {
        name: 'Ideas',
        is: 'brainstorm, brainstorming, ideation',
        has: "devil's advocate, pre mortem, technical spike",
        cues: `idea, think through, explore options, not sure what, poke holes, challenge, assumptions,
          vague`,
      },
    ],
  },
  {
    name: 'Product',
    is: 'product management, product manager, product strategy, 产品',
    has: 'user research, persona, product market fit, okr, mvp, customer feedback, a b test',
    cues: 'feature request, customers want',
    parts: [
      {
        name: 'Requirements',
        is: 'prd, requirements document, product requirement, specification, 需求',
        has: 'user story, acceptance criteria, spec driven, epic, functional requirement',
        cues: 'requirements, spec, what to build, define a feature',
      },
    ],
  },
  {
    name: 'Marketing',
    is: 'marketing, go to market, gtm, 营销',
    has: `positioning, branding, advertising, ad campaign, product launch, conversion rate,
      content strategy, product led growth, competitive analysis, influencer, press release`,
    cues: `promote, audience, campaign, ads, signups, more users, competitors, growth, messaging,
      launch, churn`,
    parts: [
      {
        name: 'SEO',
        is: 'seo, search engine optimization',
        has: 'meta tag, sitemap, keyword research, backlink, schema markup, serp',
        cues: 'rank higher, google ranking, show up on google, search results, organic traffic',
      },
      {
        name: 'Social media',
        is: 'social media, social post',
        has: 'twitter, tweet, linkedin, instagram, tiktok, reddit, wechat, weibo, xiaohongshu, 小红书, 微博, 公众号',
        cues: 'post, followers, viral, thread',
      },
    ],
  },
  {
    name: 'Sales and support',
    is: 'sales, customer support, customer success, 销售',
    has: 'cold email, cold outreach, prospecting, lead generation, helpdesk, zendesk, partnership, upsell',
    cues: 'leads, prospects, deal, pitch, outreach, complaint, quote, proposal, renewal',
  },
  {
    name: 'Finance',
    is: 'finance, financial, accounting, 财务',
    has: `invoice, bookkeeping, payroll, tax, valuation, cash flow, investor, fundraising, trading,
      pricing strategy`,
    cues: 'revenue, budget, expenses, profit, money, charge, stocks, board meeting',
  },
  {
    name: 'People and careers',
    is: 'hiring, recruiting, human resources, career, 招聘',
    has: 'job description, job interview, performance review, cover letter, 简历',
    cues: 'resume, cv, candidate, interview, promotion, job, accomplishments',
  },
];
