import { X509Certificate } from 'node:crypto';
import tls, { type SecureContext } from 'node:tls';

/** Real chains have one or two certificates between the site's and a root. */
const MAX_MISSING_ISSUERS = 3;

const ISSUER_URL = /^CA Issuers - URI:(http:\/\/\S+)$/m;

const isIssuedBy = (certificate: X509Certificate, issuer: X509Certificate): boolean =>
  issuer.ca && certificate.checkIssued(issuer) && certificate.verify(issuer.publicKey);

function parsed(bytes: Uint8Array | string): X509Certificate | null {
  try {
    return new X509Certificate(bytes);
  } catch {
    return null;
  }
}

/** The authorities that a browser here would trust: Node's own, the system's, and those of NODE_EXTRA_CA_CERTS. */
export class Trust {
  readonly #extraRoots: string[];
  readonly #issuers = new Set<string>();
  #roots: string[] | undefined;
  #context: SecureContext | undefined;

  constructor(extraRoots: string[] = []) {
    this.#extraRoots = extraRoots;
  }

  get context(): SecureContext {
    this.#context ??= tls.createSecureContext({ ca: [...this.#allRoots(), ...this.#issuers] });
    return this.#context;
  }

  /**
   * Fetches the issuers that a site's chain lacks, from where each certificate says (RFC 5280, 4.2.2.1). Anyone can
   * name an address there, so they are kept only if a trusted root has signed them. True if they were kept.
   */
  async complete(last: X509Certificate, download: (url: URL) => Promise<Uint8Array>): Promise<boolean> {
    const roots = this.#allRoots().flatMap((pem) => parsed(pem) ?? []);
    const fetched: X509Certificate[] = [];
    while (fetched.length < MAX_MISSING_ISSUERS) {
      const certificate = fetched.at(-1) ?? last;
      const url = URL.parse(ISSUER_URL.exec(certificate.infoAccess ?? '')?.[1] ?? '');
      const issuer = url && parsed(await download(url));
      if (!issuer || !isIssuedBy(certificate, issuer) || issuer.checkIssued(issuer)) return false;
      fetched.push(issuer);
      if (!roots.some((root) => isIssuedBy(issuer, root))) continue;
      for (const one of fetched) this.#issuers.add(one.toString());
      this.#context = undefined;
      return true;
    }
    return false;
  }

  #allRoots(): string[] {
    this.#roots ??= [
      ...new Set([...tls.getCACertificates('default'), ...tls.getCACertificates('system'), ...this.#extraRoots]),
    ];
    return this.#roots;
  }
}
