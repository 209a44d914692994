// Drafts of what is typed in an editor, kept in the browser and encrypted with a key that only their owner's pages have.
// A browser encrypts only on HTTPS and on localhost. Elsewhere a draft is plain, and lasts only as long as its tab.
const KEPT_DAYS = 60;
const { subtle } = crypto;
export const OUTLASTS_TAB = Boolean(subtle);
const storage = () => (subtle ? localStorage : sessionStorage);

const asText = (bytes) => btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(""));
const asBytes = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
const isUnchanged = (entry) => entry && storage().getItem(entry.name) === entry.stored;

export class Drafts {
  #key;
  #prefix;
  #last = Promise.resolve();
  // The entry that this page writes to, as it last saw it. If another tab has changed it since, it is that tab's.
  #own;

  // One half of `secret` names the owner, and the other is the key.
  constructor(secret, scope) {
    const key = Uint8Array.from(secret.slice(32).match(/../g), (pair) => parseInt(pair, 16));
    this.#key = subtle?.importKey("raw", key, "AES-GCM", false, ["encrypt", "decrypt"]);
    this.#prefix = `draft\n${secret.slice(0, 32)}\n${scope}\n`;
  }

  // Each is { source, label, texts, time, entry }: this tab's first, and then the newest. Anyone's that are too old go.
  list() {
    return this.#inTurn(async () => {
      const found = [];
      for (const [name, stored] of Object.entries(storage()).filter(([name]) => name.startsWith("draft\n"))) {
        const { time, sealed } = JSON.parse(stored);
        if (Date.now() - time > KEPT_DAYS * 86_400_000) storage().removeItem(name);
        else if (name.startsWith(this.#prefix)) {
          const text = await this.#open(sealed);
          found.push({ ...JSON.parse(text), time, entry: { name, stored, text } });
        }
      }
      const isThisTabs = ({ entry }) => entry.name === sessionStorage.getItem(`last ${this.#prefix}`);
      return found.sort((a, b) => isThisTabs(b) - isThisTabs(a) || b.time - a.time);
    });
  }

  // The next save replaces this draft.
  resume({ entry }) {
    this.#own = entry;
  }

  save(draft) {
    return this.#inTurn(async () => {
      const text = JSON.stringify(draft);
      if (isUnchanged(this.#own) && this.#own.text === text) return;
      const stored = JSON.stringify({ time: Date.now(), sealed: await this.#seal(text) });
      const name = isUnchanged(this.#own) ? this.#own.name : this.#prefix + asText(crypto.getRandomValues(new Uint8Array(9)));
      storage().setItem(name, stored);
      this.#own = { name, stored, text };
      sessionStorage.setItem(`last ${this.#prefix}`, name);
    });
  }

  // By default this page's own.
  remove(draft) {
    return this.#inTurn(() => {
      const entry = draft?.entry ?? this.#own;
      if (isUnchanged(entry)) storage().removeItem(entry.name);
    });
  }

  #inTurn(step) {
    return (this.#last = this.#last.then(step, step));
  }

  async #seal(text) {
    if (!subtle) return text;
    const iv = crypto.getRandomValues(new Uint8Array(12));
    return [iv, await subtle.encrypt({ name: "AES-GCM", iv }, await this.#key, new TextEncoder().encode(text))].map(asText);
  }

  async #open(sealed) {
    if (!subtle) return sealed;
    const [iv, data] = sealed.map(asBytes);
    return new TextDecoder().decode(await subtle.decrypt({ name: "AES-GCM", iv }, await this.#key, data));
  }
}
