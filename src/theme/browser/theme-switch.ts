import { storeTheme } from './stored-theme.ts';

export function startThemeSwitch(button: Element): void {
  const { dataset } = document.documentElement;
  const system = matchMedia('(prefers-color-scheme: dark)');
  const isDark = () => (dataset.theme ? dataset.theme === 'dark' : system.matches);
  const show = () => button.setAttribute('aria-pressed', String(isDark()));
  button.addEventListener('click', () => {
    // Choosing what the system has goes back to following the system.
    if (isDark() !== system.matches) delete dataset.theme;
    else dataset.theme = isDark() ? 'light' : 'dark';
    storeTheme(dataset.theme);
    show();
  });
  system.addEventListener('change', show);
  show();
}
