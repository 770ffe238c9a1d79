import type { Subject } from '../concept.ts';

export const DATA: Subject[] = [
  {
    name: 'Databases',
    is: 'database, db, 数据库',
    has: `orm, prisma, drizzle, entity framework, ef core, sqlalchemy, hibernate, schema migration,
      data modeling`,
    cues: 'table, schema, rows, column',
    parts: [
      {
        name: 'SQL',
        is: 'sql',
        has: 'stored procedure, query optimization, execution plan, query plan, sqlite',
        cues: 'query, slow query, join, index',
      },
      {
        name: 'PostgreSQL',
        family: 'database',
        is: 'postgresql, postgres',
        has: 'psql, jsonb, pgvector, supabase, plpgsql',
      },
      { name: 'MySQL', family: 'database', is: 'mysql, mariadb', has: 'innodb' },
      { name: 'SQL Server', family: 'database', is: 'sql server, mssql', has: 'tsql, t sql' },
      { name: 'Oracle', family: 'database', is: 'oracle', has: 'pl sql, plsql' },
      {
        name: 'NoSQL',
        is: 'nosql, document database',
        has: 'mongodb, dynamodb, cosmos db, cosmosdb, cassandra, redis, firestore, neo4j',
        cues: 'partition key',
      },
      {
        name: 'Search engines',
        is: 'vector database, vector search, full text search, semantic search',
        has: 'elasticsearch, opensearch, qdrant, pinecone, weaviate, milvus, algolia',
        cues: 'similarity, nearest neighbor',
      },
    ],
  },
  {
    name: 'Data and analytics',
    is: 'analytics, data analysis, data science, 数据分析',
    has: 'pandas, dataframe, jupyter, statistics, statistical, dataset, csv',
    cues: 'analyze data, trend, correlation, numbers',
    parts: [
      {
        name: 'Data pipelines',
        is: 'data pipeline, data engineering, etl',
        has: `airflow, dbt, apache spark, pyspark, databricks, snowflake, bigquery, data warehouse,
          lakehouse, data lake, parquet`,
        cues: 'ingest, load data',
      },
      {
        name: 'Business intelligence',
        is: 'business intelligence',
        has: 'tableau, looker, metabase, data visualization, kpi',
        cues: 'dashboard, chart, report',
      },
      { name: 'Power BI', family: 'product', is: 'power bi, powerbi', has: 'dax, power query' },
      {
        name: 'Web scraping',
        is: 'scraping, scrape, scraper, crawler, 爬虫',
        has: 'crawling, firecrawl, beautifulsoup',
        cues: 'extract from website, save a web page, crawl, url',
      },
    ],
  },
  {
    name: 'AI and machine learning',
    is: 'machine learning, ml, artificial intelligence, 机器学习',
    has: `deep learning, neural network, pytorch, tensorflow, scikit, hugging face, huggingface,
      fine tuning, computer vision, nlp, mlops`,
    cues: 'train a model, classifier, predict, ai',
    parts: [
      {
        name: 'Language models',
        is: 'llm, large language model, generative ai, 大模型',
        has: 'openai, anthropic, gpt, gemini, ollama, langchain, llamaindex, semantic kernel',
        cues: 'chatbot, chatgpt, tokens',
      },
      {
        name: 'Retrieval',
        is: 'rag, retrieval augmented',
        has: 'embedding, reranking, chunking',
        cues: 'chat with documents, knowledge base',
      },
      {
        name: 'Evaluating models',
        is: 'eval, llm evaluation, llm as judge, llm as a judge',
        has: 'evaluator, langsmith, promptfoo',
        cues: 'hallucination, hallucinate, grade answers, output quality',
      },
      {
        name: 'Prompts',
        is: 'prompt engineering, system prompt, 提示词',
        has: 'few shot, prompt template, prompt optimization, prompt file',
        cues: 'prompt, better answers',
      },
    ],
  },
  {
    name: 'Agents and skills',
    is: 'ai agent, agentic, coding agent, custom agent, 智能体',
    has: `multi agent, subagent, agent framework, agent sdk, langgraph, crewai, autogen, tool calling,
      declarative agent`,
    cues: 'agent, assistant, autonomous, delegate, guardrail',
    parts: [
      {
        name: 'Writing skills',
        is: 'agent skill, skill md, skill authoring',
        has: 'creating skill, writing skill, new skill, skill library, slash command',
        cues: 'skill',
      },
      {
        name: 'Agent instructions',
        is: 'agents md, claude md, copilot instructions, custom instructions',
        has: 'cursor rules, instruction file, context engineering, context window, agent memory',
        cues: 'remember, forgets, rules for',
      },
    ],
  },
  {
    name: 'MCP',
    is: 'mcp, model context protocol',
    has: 'fastmcp',
    cues: 'expose tools, tool server, connector',
  },
  {
    name: 'Automation',
    is: 'automation, automate, automating, 自动化',
    has: 'zapier, n8n, rpa, cron, browser automation',
    cues: 'repetitive, every day, recurring, automatically, schedule',
  },
  {
    name: 'Business platforms',
    is: 'low code, no code, crm, erp',
    has: 'servicenow, sap, hubspot, airtable',
    parts: [
      {
        name: 'Power Platform',
        family: 'product',
        is: 'power platform',
        has: 'power apps, powerapps, power automate, dataverse, copilot studio, power pages, dynamics 365',
      },
      {
        name: 'Salesforce',
        family: 'product',
        is: 'salesforce',
        has: 'apex, soql, lwc, lightning web component',
      },
      {
        name: 'Microsoft 365',
        family: 'product',
        is: 'microsoft 365, m365, office 365',
        has: 'sharepoint, outlook, microsoft teams, microsoft graph, onedrive',
      },
    ],
  },
];
