// Light or dark: the system's, until the user chooses.

const KEY = 'agentsignore-theme';
const { style } = document.documentElement;

export function restoreTheme(): void {
  try {
    style.colorScheme = localStorage.getItem(KEY) ?? '';
  } catch {
    // Storage is switched off, so the system's theme stays.
  }
}

export function switchTheme(): void {
  const isDark = style.colorScheme
    ? style.colorScheme === 'dark'
    : matchMedia('(prefers-color-scheme: dark)').matches;
  style.colorScheme = isDark ? 'light' : 'dark';
  try {
    localStorage.setItem(KEY, style.colorScheme);
  } catch {
    // Storage is switched off, so the choice lasts for this visit.
  }
}
