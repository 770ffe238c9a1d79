import type { Need } from '../concept.ts';

const BUYERS = 'customers, users, clients, subscribers, buyers, accounts';

export const SELLING: Need[] = [
  {
    is: 'churn, retention, customer success',
    has: 'renewal, win back',
    pair: [BUYERS, 'cancel, leaving, losing, unsubscribe, stay, come back, drop off, quit'],
  },
  {
    is: 'upsell, cross sell, expansion revenue, account expansion',
    cues: 'existing customers, bigger plan, higher tier, pay more',
  },
  {
    is: 'pricing, monetization',
    has: 'freemium, usage based',
    cues: 'charge, raise prices, tiers, per seat, subscription, paywall, make money',
  },
  {
    is: 'positioning, value proposition, differentiation, messaging framework',
    cues: 'tagline, elevator pitch, sound the same, why us, what makes us different',
  },
  {
    is: 'icp, ideal customer, buyer persona, target market, target audience, segmentation',
    cues: 'who to sell to, who should we target, ideal buyer, niche, who is it for',
  },
  {
    is: 'product launch, launch strategy, early adopter, first customer, waitlist',
    has: 'product hunt',
    cues: 'first users, traction, launch day, hacker news, get the word out',
  },
  {
    is: 'competitor, competitive analysis, competitive intelligence, market research',
    has: 'battlecard, swot',
    cues: 'rivals, competition, market size, other companies',
  },
  {
    is: 'cold email, cold outreach, outbound, email sequence',
    has: 'deliverability, reply rate',
    cues: 'sales emails, land in spam, go to spam, book meetings, reach out',
  },
  {
    is: 'lead generation, lead enrichment, lead scoring, prospecting, lead qualification',
    has: 'sdr, enrichment',
    cues: 'contact details, email addresses, prospect list, decision makers, qualify',
  },
  {
    is: 'enterprise sales, account planning, sales cycle, sales process',
    has: 'meddicc, meddic, champion, procurement',
    pair: ['deal, contract', 'close, stalled, stuck, win, negotiate, big'],
  },
  {
    is: 'affiliate, referral, partner program, partnership, reseller',
    cues: 'commission, revenue share, refer a friend, word of mouth',
  },
  {
    is: 'ad, advertising, paid media, ad campaign, ad creative',
    has: 'roas, ppc, google ads, meta ads',
    cues: 'adverts, adwords, cost per click, click through rate, sponsored',
  },
  {
    is: 'conversion rate, cro, funnel, activation, a b test',
    has: 'product led, self serve, free trial',
    pair: ['visitors, signups, trial, free users', 'convert, buy, bounce, abandon, paying, upgrade'],
  },
  {
    is: 'seo, search ranking, search visibility',
    pair: [
      'google, bing, search engines',
      'show up, appear, rank, find us, found, indexed, first page, traffic',
    ],
  },
  {
    is: 'generative engine optimization, answer engine, aeo, ai search, ai overview, llms txt',
    pair: ['chatgpt, perplexity, ai answers', 'mention, cite, recommend, show up, appear'],
  },
  {
    is: 'kpi, metrics dashboard, north star, okr',
    has: 'cac, ltv, arr, mrr',
    pair: ['numbers, metrics, goals', 'track, measure, matter, report'],
  },
  {
    is: 'investor, fundraising, board meeting, board deck, pitch deck',
    cues: 'raise money, vc, seed round, series a, runway',
  },
  {
    is: 'solo founder, solopreneur, indie hacker, bootstrapped',
    cues: 'one person, by myself, on my own, side project, no team',
  },
  {
    is: 'support request, support ticket, customer support, helpdesk',
    has: 'customer feedback, escalation',
    pair: [BUYERS, 'complained, angry, reported, emailed, says, unhappy'],
  },
  {
    is: 'statement of work, scope creep, retainer, engagement',
    cues: 'billable, out of scope, in scope, quote, change request',
  },
  {
    is: 'developer relations, devrel, developer ecosystem, developer program, community',
    cues: 'developer adoption, hackathon, evangelism, ambassadors',
  },
];
