export const PRESETS = ['skeleton', 'spec'] as const;
export const SKELETON_SECTIONS = ['When to use', 'Owns', 'Procedure', 'Guardrails', 'Done'];
