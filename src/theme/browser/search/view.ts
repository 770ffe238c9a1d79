/** Shows the results of what is in the box. `say` sets the status line, and offers a retry after a failure. */
export type CreateView = (
  box: HTMLElement,
  input: HTMLInputElement,
  say: (text: string, failed?: boolean) => void,
) => Promise<{ update(): void; move(step: number): void; follow(): Promise<void> }>;
