import { once } from '../../model/lazy.ts';
import { termsOf } from '../words.ts';
import { EVERYDAY_WORDS } from './everyday-words.ts';

/** Words with which skills on any subject name and describe themselves. */
const GENERIC_WORDS = `
across action active advanced advice advise advisor agent analysis analyze analyzer apply approach assess assessment
assist assistant audit author auto automatic available base based basic basics begin blueprint breakdown builder
calculate call capture case checker checklist choose claude clean clear cli codebase codex collect common compare
complete complex comprehensive concise config configuration configure content context convention convert copilot core
correct cover creation creator custom data decide define describe design detail detect determine dev develop developer
development direct discover doc document draft driven edit effective efficient enable end engineer ensure error
evaluate example execute expert explain explore extract fast feature finish fix flow focus form format framework
general generation generator given guidance guide guideline helper high identify implement implementation improve
include information initial input insight install instruction integrate integration interactive issue item key level
library list load local main maintain manage management manager master method mode model modern multi multiple name
note official operation optimization optimize optimizer option organize output overview pattern per perform personal
plan planner platform plus practical practice prepare pro problem process produce professional prompt proven provide
quality question read recommend reference relate relevant remove repo report repository request require resource
result review rule safe save scan search select session setup share single skill smart solution source specific
standard step strategy structure style suggest summary support system target task technical technique template text
tip toolkit track transform trigger type understand update usage using utility validate validation verify version
within workflow writer
使用 用户 用于 适用 适用于 支持 自动 生成 分析 提供 进行 根据 基于 通过 包括 包含 以及 或者 帮助 助手 工具 技能 专家
代码 项目 文件 内容 问题 时候 场景 要求 相关 检查 输出 输入 建议 快速 智能 完整 创建 编写 处理 管理 优化 方案 实际 现有
真实 执行 验证 给出 结果 识别 当前 已有 明确 整理 指南 方法 步骤 制作 如果 是否 并且 中文 一键
`;

const genericTerms = once(() => new Set(termsOf(`${EVERYDAY_WORDS} ${GENERIC_WORDS}`)));

/** The term says too little to make a topic or a trigger by itself. */
export const isGeneric = (term: string) => genericTerms().has(term);
