// <code-editor> puts Ace in the place of its textareas, which stay what the form sends. It keeps a draft of them,
// and marks the lines that the page's .mark buttons name.
import { Drafts, OUTLASTS_TAB } from "./drafts.js";
import { PrologMode } from "./prolog-mode.js";

// Ace then adds no styles of its own, which the content policy would refuse.
ace.config.set("useStrictCSP", true);

const { Range } = ace.require("ace/range");
const LANGUAGES = { pl: "prolog", plt: "prolog", py: "python", yaml: "yaml", md: "markdown", json: "json" };
const ICONS = { fault: "error", suspect: "warning", noted: "info" };
const cursors = new Map();

const make = (tag, properties, ...children) => {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
};

// Reads the choice of a plain text box that this browser keeps, or stores a new one.
function prefersPlain(choice) {
  try {
    if (choice !== undefined) localStorage.setItem("plain text box", choice);
    return localStorage.getItem("plain text box") === "true";
  } catch {
    return false; // the browser may refuse storage
  }
}

class EditedFile {
  #marks = [];

  constructor(textarea, scope, onChange) {
    this.textarea = textarea;
    this.name = textarea.dataset.file;
    this.box = make("div", { className: "code-box" });
    textarea.closest("label").after(this.box);
    const language = LANGUAGES[this.name.split(".").pop()] ?? textarea.dataset.language;
    this.ace = ace.edit(this.box, {
      value: textarea.value,
      // Before the mode: one that is loaded already would start its worker, which the content policy refuses.
      useWorker: false,
      mode: language === "prolog" ? new PrologMode() : `ace/mode/${language}`,
      enableKeyboardAccessibility: true,
      textInputAriaLabel: this.name,
      minLines: 14,
      maxLines: 30,
      newLineMode: "unix",
      showFoldWidgets: false,
      showPrintMargin: false,
      tabSize: this.name.endsWith(".yaml") ? 2 : 4,
      wrap: true,
    });
    this.ace.renderer.scroller.setAttribute("aria-label", `${this.name}: press Enter to type, and Escape to stop`);
    // These belong to the browser, or open a panel that we do not style.
    this.ace.commands.removeCommands(["gotoline", "showSettingsMenu", "openCommandPalette"]);
    this.ace.moveCursorToPosition(cursors.get(scope) ?? { row: 0, column: 0 });
    this.ace.selection.on("changeCursor", () => cursors.set(scope, this.ace.getCursorPosition()));
    // One keystroke can be several changes, and anchors move only after each.
    this.ace.on("input", () => this.#drawMarks());
    this.ace.on("change", () => {
      if (textarea.hidden) textarea.value = this.ace.getValue();
      onChange();
    });
    textarea.addEventListener("input", () => this.ace.session.doc.setValue(textarea.value));
  }

  set text(text) {
    this.textarea.value = text;
    this.ace.setValue(text, -1);
  }

  set isPlain(isPlain) {
    this.textarea.hidden = !isPlain;
    this.box.hidden = isPlain;
    this.ace.resize();
  }

  // A mark goes on the nearest line with its text, and lasts until that line is edited.
  findMarks() {
    const { session } = this.ace;
    const rows = session.doc.getAllLines();
    const known = new Map(this.#marks.map((mark) => [mark.button, mark]));
    this.#marks.filter(({ button }) => !button.isConnected).forEach((mark) => this.#forget(mark));
    this.#marks = all(".mark")
      .filter((button) => button.dataset.file === this.name)
      .map((button) => {
        const distance = (row) => Math.abs(row + 1 - button.dataset.line);
        const [row] = [...rows.keys()].filter((row) => rows[row] === button.dataset.code).sort((a, b) => distance(a) - distance(b));
        return known.get(button) ?? { button, anchor: row === undefined ? null : session.doc.createAnchor(row, 0) };
      });
    this.#drawMarks();
  }

  forgetMarks() {
    this.#marks.splice(0).forEach((mark) => this.#forget(mark));
  }

  goTo(button) {
    const row = this.#marks.find((mark) => mark.button === button)?.anchor?.row ?? button.dataset.line - 1;
    if (this.textarea.hidden) {
      this.ace.gotoLine(row + 1, 0);
      this.ace.centerSelection();
      this.ace.focus();
      return this.box.scrollIntoView({ block: "nearest" });
    }
    const start = this.ace.session.doc.positionToIndex({ row, column: 0 });
    this.textarea.setSelectionRange(start, start);
    this.textarea.focus();
  }

  #forget({ anchor, marker }) {
    anchor?.detach();
    this.ace.session.removeMarker(marker);
  }

  #drawMarks() {
    const { session } = this.ace;
    this.#marks.forEach(({ marker }) => session.removeMarker(marker));
    const shown = this.#marks.filter(({ button, anchor }) => anchor && session.getLine(anchor.row) === button.dataset.code);
    // One colour for each row, and a fault's wins.
    const faultsLast = shown.toSorted((a, b) => (a.button.dataset.tone === "fault") - (b.button.dataset.tone === "fault"));
    for (const mark of new Map(faultsLast.map((each) => [each.anchor.row, each])).values()) {
      const { row } = mark.anchor;
      mark.marker = session.addMarker(new Range(row, 0, row, Infinity), `marked ${mark.button.dataset.tone}`, "fullLine");
    }
    session.setAnnotations(shown.map(({ button, anchor }) => ({ row: anchor.row, text: button.dataset.message, type: ICONS[button.dataset.tone] })));
  }
}

class CodeEditor extends HTMLElement {
  files;
  #drafts;
  #unsaved = 0;
  #isSaving = false;

  // It is connected again whenever site.js refreshes the page around it.
  connectedCallback() {
    if (!this.files) this.#start();
    this.files.forEach((file) => file.findMarks());
  }

  get isUnsaved() {
    return this.#unsaved > 0;
  }

  get #texts() {
    return Object.fromEntries(this.files.map((file) => [file.name, file.textarea.value]));
  }

  get #isEdited() {
    return this.files.some(({ textarea }) => textarea.value !== textarea.defaultValue);
  }

  #start() {
    const { keyOfDrafts, scope } = this.dataset;
    this.#drafts = new Drafts(keyOfDrafts, scope);
    this.files = all("textarea[data-file]", this).map((each) => new EditedFile(each, scope + each.dataset.file, () => this.#save()));
    const plain = this.querySelector(".plain-text");
    const showChoice = () => this.files.forEach((file) => (file.isPlain = plain.checked));
    plain.checked = prefersPlain();
    showChoice();
    plain.onchange = () => {
      showChoice();
      prefersPlain(plain.checked);
    };
    this.querySelector(".editor-keys").hidden = false;
    this.closest("form").addEventListener("sent", () => {
      this.#unsaved = 0;
      this.#drafts.remove();
    });
    if (!OUTLASTS_TAB) this.#say("info", "This site has no HTTPS, so a draft ends when you close its tab or sign out.", {});
    this.#drafts.list().then((drafts) => this.#restore(drafts), () => this.#warn());
  }

  async #save() {
    this.#unsaved += 1;
    if (this.#isSaving) return;
    this.#isSaving = true;
    try {
      while (this.#unsaved) {
        await null; // so that the rest of this keystroke's changes are in
        const count = this.#unsaved;
        const { source, label } = this.dataset;
        // After a refusal the page has the typed text, which the site has not stored.
        const isStored = !this.#isEdited && !document.getElementById("refusal");
        if (count) await (isStored ? this.#drafts.remove() : this.#drafts.save({ source, label, texts: this.#texts }));
        this.#unsaved = Math.max(0, this.#unsaved - count);
      }
    } catch {
      this.#warn();
    }
    this.#isSaving = false;
  }

  // One draft of the version on the page comes back by itself. Any other could hide newer work, and is offered.
  #restore(drafts) {
    if (!this.isConnected) return;
    const { source, labelNow } = this.dataset;
    const served = Object.fromEntries(this.files.map((file) => [file.name, file.textarea.defaultValue]));
    const differs = (draft, texts) => Object.entries(draft.texts).some(([name, text]) => texts[name] !== text);
    const timeOf = (draft) => new Date(draft.time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    const resumed = !this.#isEdited && drafts.find((draft) => draft.source === source);
    if (resumed) this.#drafts.resume(resumed);
    if (resumed && differs(resumed, served)) {
      this.#load(resumed.texts);
      this.#say("info", `This is your draft of ${timeOf(resumed)}, which began from ${labelNow}.`, {
        "Discard it": () => confirm(`Discard your draft, and go back to ${labelNow}?`) && this.#load(served),
      });
    }
    for (const draft of drafts.filter((draft) => draft !== resumed)) {
      if (differs(draft, this.#texts)) {
        this.#say("warn", `You also have a draft of ${timeOf(draft)}, which began from ${draft.label}. It is not shown.`, {
          "Use it": () => (!this.#isEdited || confirm("Replace what you have typed here?")) && this.#adopt(draft),
          "Discard it": () => confirm("Discard that draft?") && this.#drafts.remove(draft),
        });
      } else if (!differs(draft, served) && draft.source !== source) {
        this.#drafts.remove(draft); // it has been handed in or saved
      }
    }
  }

  // It stays if it has a file that this page lacks.
  #adopt(draft) {
    this.#load(draft.texts);
    return Object.keys(draft.texts).some((name) => !(name in this.#texts)) || this.#drafts.remove(draft);
  }

  #load(texts) {
    for (const file of this.files.filter(({ name }) => name in texts)) {
      file.forgetMarks();
      file.text = texts[file.name];
      file.findMarks();
    }
    return true;
  }

  #warn() {
    if (!this.querySelector(".drafts .bad")) this.#say("bad", "This browser cannot keep a draft, so a reload would lose your changes.", {});
  }

  // A button whose action returns something true takes its notice away.
  #say(tone, text, actions) {
    const notice = make("div", { className: `notice row ${tone}` }, make("span", { className: "grow" }, text));
    for (const [label, action] of Object.entries(actions)) {
      notice.append(make("button", { type: "button", className: "small", onclick: () => action() && notice.remove() }, label));
    }
    this.querySelector(".drafts").append(notice);
  }
}

customElements.define("code-editor", CodeEditor);

const editedFiles = () => all("code-editor").flatMap((editor) => editor.files);

document.addEventListener("marks", () => editedFiles().forEach((file) => file.findMarks()));
document.addEventListener("click", ({ target }) => {
  if (target.matches(".mark")) editedFiles().find((file) => file.name === target.dataset.file)?.goTo(target);
});
addEventListener("beforeunload", (event) => all("code-editor").some((editor) => editor.isUnsaved) && event.preventDefault());
