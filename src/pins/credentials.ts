const ADDRESS = /^([a-z][a-z0-9+.-]*:\/\/)(?:([^/]*)@)?(.*)$/is;

/** Drops a password or token before the host. An SSH user name is no secret, and the address needs it. */
export function withoutLogin(address: string): string {
  const [, scheme, login, rest] = ADDRESS.exec(address) ?? [];
  if (scheme === undefined || login === undefined) return address;
  return /ssh/i.test(scheme) ? `${scheme}${login.split(':')[0]}@${rest}` : `${scheme}${rest}`;
}

/** An address that is safe to store and show. The query goes too: signed links keep their token there. */
export function withoutCredentials(address: string): string {
  if (!ADDRESS.test(address)) return address;
  // A password with an unescaped `/` ends the host early, and would otherwise pass for a path.
  const fixed = address.replace(/^([^/]+\/\/[^/@:[]*):(?!\d+\/)[^/@]*\/.*@/s, '$1@');
  return withoutLogin(fixed).replace(/[?#].*/s, '');
}

export interface Address {
  /** Safe to store and show. */
  address: string;
  /** As it was written, where that holds a login or a query. Only a fetch reads it. */
  signedAddress?: string;
}

export function readAddress(written: string): Address {
  const address = withoutCredentials(written);
  return address === written ? { address } : { address, signedAddress: written };
}
