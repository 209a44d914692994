// Drafts of what is typed in an editor, kept in the browser and encrypted with a key that only their owner's pages have.
// A browser encrypts only on HTTPS and on localhost. Elsewhere a draft is plain, and lasts only as long as its tab.
const KEPT_DAYS = 60;
const { subtle } = crypto;
const storage = () => (subtle ? localStorage : sessionStorage);

const asText = (bytes) => btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(""));
const asBytes = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));

export class Drafts {
  #key;
  #prefix;
  #last = Promise.resolve();

  // One half of `secret` names the owner, and the other is the key.
  constructor(secret, scope) {
    const key = Uint8Array.from(secret.slice(32).match(/../g), (pair) => parseInt(pair, 16));
    this.#key = subtle?.importKey("raw", key, "AES-GCM", false, ["encrypt", "decrypt"]);
    this.#prefix = `draft\n${secret.slice(0, 32)}\n${scope}\n`;
  }

  // Each is { source, label, texts, time }. Anyone's that are too old go.
  list() {
    return this.#inTurn(async () => {
      const found = [];
      for (const [name, stored] of Object.entries(storage()).filter(([name]) => name.startsWith("draft\n"))) {
        const { time, sealed } = JSON.parse(stored);
        if (Date.now() - time > KEPT_DAYS * 86_400_000) storage().removeItem(name);
        else if (name.startsWith(this.#prefix)) found.push({ ...JSON.parse(await this.#open(sealed)), time });
      }
      return found;
    });
  }

  save(draft) {
    return this.#inTurn(async () => {
      const sealed = await this.#seal(JSON.stringify(draft));
      storage().setItem(this.#prefix + draft.source, JSON.stringify({ time: Date.now(), sealed }));
    });
  }

  remove(source) {
    return this.#inTurn(() => storage().removeItem(this.#prefix + source));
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
