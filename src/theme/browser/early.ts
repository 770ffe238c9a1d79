// Runs before the first paint, so that a stored theme never flashes and nothing shifts when scripts arrive.
import { storedTheme } from './theme-switch.ts';

document.documentElement.classList.add('has-script');
const theme = storedTheme();
if (theme) document.documentElement.dataset.theme = theme;
