const SHORTHAND = /^\w[\w.-]*\/[\w.-]+$/;
const HOSTED = /^(?:[a-z+]+:\/\/)?(?:[^/]*@)?(github\.com|gitlab\.com)[:/]([\w./-]+?)(?:\.git)?\/?$/;

/** `owner/name`, which stands for a repository on GitHub. */
export const isShorthand = (address: string) => SHORTHAND.test(address);

export function expandShorthand(address: string): string {
  return isShorthand(address) ? `https://github.com/${address.replace(/\.git$/, '')}.git` : address;
}

/** The web page of a repository, on the hosts where it follows from a clone's address. It has no credentials. */
export function webPageOf(cloneAddress: string): string | undefined {
  const [, host, path] = HOSTED.exec(cloneAddress) ?? [];
  return host && `https://${host}/${path}`;
}
