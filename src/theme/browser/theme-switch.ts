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

const KEY = 'skillsite-theme';

// A browser that blocks site data throws on any use of storage. The system's theme then serves.
export function storedTheme(): string | undefined {
  try {
    return localStorage.getItem(KEY) ?? undefined;
  } catch {
    return undefined;
  }
}

function storeTheme(theme: string | undefined): void {
  try {
    if (theme) localStorage.setItem(KEY, theme);
    else localStorage.removeItem(KEY);
  } catch {
    // The choice lasts for this page.
  }
}
