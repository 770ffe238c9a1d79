import type { Subject } from '../concept.ts';

export const CONTENT: Subject[] = [
  {
    name: 'Documentation',
    is: 'documentation, docs, technical writing, 文档',
    has: 'diataxis, user guide, docusaurus, mkdocs, sphinx, llms txt, wiki',
    cues: 'document, write up, manual, undocumented, how to guide',
    parts: [
      {
        name: 'READMEs',
        is: 'readme',
        has: 'contributing guide',
        cues: 'front page, project description, introduce the project',
      },
      {
        name: 'Code comments',
        is: 'docstring, code comment, doc comment',
        has: 'javadoc, jsdoc, tsdoc, xml comment, rustdoc',
        cues: 'comment, annotate',
      },
      { name: 'Markdown', is: 'markdown', has: 'mdx, gfm, commonmark', cues: 'table of contents' },
    ],
  },
  {
    name: 'Diagrams',
    is: 'diagram, diagramming, flowchart, 流程图',
    has: 'mermaid, plantuml, uml, drawio, draw io, excalidraw, graphviz, erd, mind map, c4 model',
    cues: 'draw, sketch, visualize, boxes and arrows, whiteboard, picture of',
  },
  {
    name: 'Design',
    is: `ui design, ux, web design, visual design, graphic design, user experience, interface design,
      ui ux, frontend design`,
    has: `figma, penpot, wireframe, mockup, design system, design token, typography, color palette,
      usability, brand guideline`,
    cues: `ugly, prettier, look better, look good, beautiful, polished, look and feel, layout, font,
      colors, bland`,
  },
  {
    name: 'Images, audio and video',
    is: 'multimedia, media file',
    parts: [
      {
        name: 'Images',
        is: 'image generation, image processing, image editing, generate image, illustration, 图片, 配图',
        has: `imagemagick, png, jpeg, webp, svg, infographic, thumbnail, cover image, comic,
          screenshot, dall e, midjourney, stable diffusion`,
        cues: 'image, picture, photo, logo, icon, artwork, banner, resize, crop, cartoon',
      },
      {
        name: 'Video',
        is: 'video, 视频',
        has: 'ffmpeg, youtube, gif, subtitle, screen recording, remotion, mp4',
        cues: 'movie, clip, footage, caption',
      },
      {
        name: 'Audio',
        is: 'audio, speech, 音频',
        has: 'podcast, text to speech, transcription, transcribe, whisper, mp3, music',
        cues: 'voice, recording, read aloud, narration, sound',
      },
    ],
  },
  {
    name: 'Office documents',
    is: 'office document',
    has: 'libreoffice, pandoc, epub, latex',
    parts: [
      { name: 'PDF', is: 'pdf', has: 'ocr', cues: 'scanned, fill in a form' },
      {
        name: 'Word documents',
        is: 'docx, word document, microsoft word',
        has: 'google docs, tracked changes',
        cues: 'letter',
      },
      {
        name: 'Spreadsheets',
        is: 'spreadsheet, excel, xlsx, 表格',
        has: 'google sheets, pivot table, workbook',
        cues: 'formula, cells, csv',
      },
      {
        name: 'Slides',
        is: 'slide, slide deck, powerpoint, pptx, ppt, 幻灯片',
        has: 'keynote, pitch deck, google slides, marp',
        cues: 'presentation, deck, talk, present',
      },
    ],
  },
  {
    name: 'Writing',
    is: 'copywriting, copy editing, proofreading, writing style, prose, 写作',
    has: `blog post, article, essay, newsletter, tone of voice, grammar, storytelling, ghostwriting,
      humanize, 文章`,
    cues: 'proofread, reword, rephrase, rewrite, wording, sounds like ai, robotic, typos, blog, tone',
    parts: [
      {
        name: 'Summaries',
        is: 'summarize, summarise, summarization, tldr, 总结',
        has: 'executive summary',
        cues: 'summary, too long to read, key points, gist, recap, shorten, cheat sheet',
      },
    ],
  },
  {
    name: 'Communication',
    is: 'internal communication, internal comms',
    has: 'slack, discord, telegram, status update, status report, standup, announcement, 周报',
    cues: 'tell the team, stakeholders, boss, manager',
    parts: [
      { name: 'Email', is: 'email, e mail, 邮件', has: 'gmail, inbox, smtp', cues: 'mail, reply, follow up' },
      {
        name: 'Meetings',
        is: 'meeting, 会议',
        has: 'meeting minutes, meeting notes, agenda, action item',
        cues: 'minutes, call, transcript, calendar',
      },
    ],
  },
  {
    name: 'Notes and knowledge',
    is: 'note taking, knowledge management, knowledge base, 笔记',
    has: 'obsidian, notion, confluence, zettelkasten, journaling',
    cues: 'notes, jot down, lessons learned',
  },
  {
    name: 'Learning',
    is: 'tutorial, teaching, education, educational, tutor, mentoring, 学习',
    has: 'curriculum, quiz, flashcard, workshop, study plan, socratic, exam',
    cues: 'learn, teach, beginner, student, junior, explain, understand, practice, course, lesson',
  },
  {
    name: 'Research and science',
    is: 'research, scientific, academic, 研究',
    has: `literature review, citation, arxiv, pubmed, fact check, fact checking, bioinformatics,
      genomics, chemistry, clinical, mathematics, theorem`,
    cues: 'paper, sources, look up, evidence, is it true, claims, investigate, proof',
  },
];
