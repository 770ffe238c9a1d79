const KEY = 'skillsite-theme';

// A browser that blocks site data throws on any use of storage. The system's theme then serves.
export function storedTheme(): string | undefined {
  try {
    return localStorage.getItem(KEY) ?? undefined;
  } catch {
    return undefined;
  }
}

export function storeTheme(theme: string | undefined): void {
  try {
    if (theme) localStorage.setItem(KEY, theme);
    else localStorage.removeItem(KEY);
  } catch {
    // The choice lasts for this page.
  }
}
