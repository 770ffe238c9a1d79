import type { Need } from '../concept.ts';
import { BIG, SITE } from './common-words.ts';

const PICTURE = 'image, picture, photo, png, jpg, jpeg';

export const MAKING: Need[] = [
  {
    is: 'image generation, generate image, text to image, image gen',
    has: 'dall e, midjourney, stable diffusion, imagen',
    cues: 'draw me, paint, picture of, image of, ai art, artwork, wallpaper',
  },
  {
    is: 'image processing, image manipulation, image editing, image optimization, compress image, resize',
    has: 'imagemagick, webp',
    pair: [PICTURE, `${BIG}, crop, rotate, convert, watermark, compress, scale, thumbnails`],
  },
  {
    is: 'cover image, hero image, featured image, banner, thumbnail, og image',
    pair: [`${PICTURE}, graphic`, 'header, title, cover, top'],
  },
  { is: 'infographic', cues: 'poster, one visual, visual summary, at a glance, one image' },
  { is: 'comic, manga, storyboard', cues: 'cartoon, panels, graphic novel, strip' },
  {
    is: 'screenshot, screen capture, screen recording',
    cues: 'screengrab, screencast, demo gif, record my screen, before and after, picture of the page',
  },
  {
    is: 'transcription, transcribe, transcript, subtitle, speech to text',
    cues: 'captions, what was said, voice memo',
  },
  { is: 'text to speech, tts, voiceover', cues: 'read aloud, read out, narrate, audiobook' },
  {
    is: 'to markdown, to md, text extraction, extract text',
    has: 'ocr, markitdown',
    cues: 'text out of, text from, read offline, clip',
    pair: ['article, web page, url, link, thread, tweet', 'save, archive, download, grab'],
  },
  {
    is: 'chart, plot, data visualization',
    has: 'matplotlib, d3, plotly, histogram',
    pair: ['data, numbers, results, statistics', 'graph, visualize, show'],
  },
  {
    is: 'architecture diagram, system diagram, c4',
    pair: ['architecture, system, services, infrastructure', 'draw, picture, map, sketch, visualize'],
  },
  {
    is: 'sequence diagram, message flow',
    cues: 'handshake, who talks to, back and forth, order of calls',
  },
  {
    is: 'visual design, frontend design, aesthetic, visual direction, polished, premium',
    has: 'distinctive, ui design',
    cues: 'high end, eye catching, stand out, cookie cutter, facelift, redesign',
    pair: [
      `${SITE}, ui, interface, design, looks`,
      'generic, boring, bland, dated, ugly, amateur, plain, prettier, beautiful, professional, modern',
    ],
  },
  {
    is: 'mockup, wireframe, prototype, design preview',
    cues: 'mock up, rough layout, clickable, different looks, design options',
  },
  {
    is: 'design to code, figma, pixel perfect, visual fidelity',
    pair: ['design, mockup', 'implement, into code, to code, match, handoff'],
  },
  {
    is: 'design token, theming, design system, color palette, brand guideline',
    cues: 'brand color, dark mode, color scheme, our colors, on brand, css variables',
  },
  {
    is: 'humanize, humanizer, ai writing, ai generated text, ai slop',
    cues: 'sounds like ai, sounds like chatgpt, robotic, more human, more natural, less stiff',
  },
  {
    is: 'tldr, summarize, summarization, cheat sheet, digest',
    cues: 'short version, boil down, condense, main points, takeaways, in a nutshell, skim',
  },
  {
    is: 'meeting minutes, meeting notes, action item',
    pair: ['meeting, call, standup', 'notes, recap, next steps, summary, decided, write up'],
  },
  {
    is: 'status update, status report, briefing, weekly report, progress report, standup',
    cues: 'weekly update, catch me up, what did i miss, keep stakeholders informed, update my boss',
  },
  {
    is: 'daily, productivity, time management',
    cues: 'my day, to do list, todos, stay on top, procrastinate, distracted, overwhelmed',
  },
  {
    is: 'self assessment, performance review, brag, accomplishment',
    cues: 'annual review, appraisal, achieved, achievements, ask for a raise, promotion, what i did',
  },
  {
    is: 'job search, resume, cover letter, job description, interview prep',
    cues: 'job hunting, apply for, job offer, salary, recruiter, new job, cv',
  },
  {
    is: 'exam, study plan, flashcard, quiz, syllabus',
    cues: 'study for, revise for, cram, midterm, finals, homework, certification, lecture notes, test me',
  },
  {
    is: 'mentoring, mentor, socratic, coaching, learning exercise',
    cues: "hints, don't give me the answer, learn by doing, teach me, intern",
  },
  {
    is: 'math, mathematics, mathematical, theorem, proof',
    cues: 'equation, inequality, lemma, integral, algebra, geometry, calculus, number theory',
  },
];
