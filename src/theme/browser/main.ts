import { startSkillList } from './skill-list.ts';
import { addCopyButtons } from './copy-buttons.ts';
import { startFilters } from './filters.ts';
import { startOutline, startRevealing } from './outline.ts';
import { startSearchBox } from './search/search-box.ts';
import { startThemeSwitch } from './theme-switch.ts';

for (const origin of document.querySelectorAll('[data-origin]')) origin.textContent = location.origin;
document.querySelectorAll('.theme-switch').forEach(startThemeSwitch);
document.querySelectorAll('.skill-list').forEach(startSkillList);
document.querySelectorAll<HTMLElement>('.search').forEach(startSearchBox);
startFilters();
addCopyButtons();
startOutline();
startRevealing();
