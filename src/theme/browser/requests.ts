// Workers load this too, so nothing here touches the document.

export async function fetchOk(url: string): Promise<Response> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} answered ${response.status}.`);
  return response;
}

export const fetchJson = async <Value>(url: string) => (await (await fetchOk(url)).json()) as Value;

/** Starts the worker when it is first asked. After a failure it starts a new one, which remembers no failed download. */
export function askingWorker<Request, Answer>(file: string): (request: Request) => Promise<Answer> {
  const waiting = new Map<number, { resolve(answer: Answer): void; reject(error: Error): void }>();
  let worker: Worker | undefined;
  let lastId = 0;

  function start(): Worker {
    const started = new Worker(new URL(file, import.meta.url), { type: 'module' });
    function giveUp(): void {
      if (worker !== started) return;
      started.terminate();
      worker = undefined;
      for (const { reject } of waiting.values()) reject(new Error(`${file} failed.`));
      waiting.clear();
    }
    started.onerror = giveUp;
    started.onmessage = ({ data }: MessageEvent<{ id: number; answer: Answer } | 'failed'>) => {
      if (data === 'failed') return giveUp();
      waiting.get(data.id)?.resolve(data.answer);
      waiting.delete(data.id);
    };
    return started;
  }

  return (request) =>
    new Promise((resolve, reject) => {
      waiting.set(++lastId, { resolve, reject });
      (worker ??= start()).postMessage({ id: lastId, request });
    });
}

/** The worker's side of `askingWorker`. */
export function answerRequests<Request>(answer: (request: Request) => Promise<unknown>): void {
  addEventListener('message', ({ data: { id, request } }: MessageEvent<{ id: number; request: Request }>) => {
    answer(request).then((found) => postMessage({ id, answer: found }), reportFailure);
  });
}

export const reportFailure = () => postMessage('failed');
