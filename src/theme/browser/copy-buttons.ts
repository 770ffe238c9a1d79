import { element } from './page.ts';

const CONFIRM_MILLISECONDS = 1600;

export function addCopyButtons(): void {
  const announcer = element('p', { class: 'unseen', 'aria-live': 'polite' });
  document.querySelector('main')?.append(announcer);
  for (const block of document.querySelectorAll('.code, .command')) {
    const code = block.querySelector('code');
    if (!code) continue;
    const button = element('button', { type: 'button', class: 'copy' }, 'Copy');
    button.addEventListener('click', async () => {
      let outcome = 'Copied';
      try {
        await navigator.clipboard.writeText(code.textContent);
      } catch {
        // A page served without HTTPS has no clipboard.
        getSelection()?.selectAllChildren(code);
        outcome = 'Selected';
      }
      button.textContent = announcer.textContent = outcome;
      setTimeout(() => {
        button.textContent = 'Copy';
        announcer.textContent = '';
      }, CONFIRM_MILLISECONDS);
    });
    block.append(button);
  }
}
