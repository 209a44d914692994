// Every page works without this script; it saves reloads and clicks.
"use strict";

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const parsed = async (answer) => new DOMParser().parseFromString(await answer.text(), "text/html");

// data-poll="URL": ask until the answer is no longer 204, then show the page as it is now.
// A 204 may bring new words for the wait. The site may hold a question until it knows, which counts toward the pause.
async function poll(element) {
  for (let pause = 250; element.isConnected; pause = Math.min(pause * 1.4, 5000)) {
    const paused = new Promise((resolve) => setTimeout(resolve, pause));
    try {
      const answer = await fetch(element.dataset.poll, { redirect: "manual" });
      if (answer.status === 200 && element.isConnected) await refresh();
      else if (answer.headers.has("Waiting")) element.firstElementChild.textContent = answer.headers.get("Waiting");
    } catch {
      // The network or the site is away for a moment.
    }
    await paused;
  }
}

const firstValue = (field) => (field.options ? (field.querySelector("[selected]") ?? field.options[0] ?? field).value : field.defaultValue);
const isTypedIn = (element) => element.querySelector("#refusal") || all("textarea, input, select", element).some((field) => field.value !== firstValue(field));

// data-unsaved: the browser asks before it leaves what has been typed there, other than by sending it.
addEventListener("beforeunload", (event) => all("[data-unsaved]").some(isTypedIn) && event.preventDefault());

// data-keep on an element with an id: what is being typed there outlasts a refresh, unless it has just been sent.
async function refresh(sent) {
  const answer = await fetch(location.href);
  if (!answer.ok) return false;
  const page = await parsed(answer);
  const main = document.querySelector("main");
  const focused = document.activeElement;
  const kept = all("[data-keep]").filter((element) => isTypedIn(element) && !element.contains(sent ?? null));
  const drafts = all(".listing > form").filter((form) => form !== sent);
  const scrolled = main.querySelector(".sources")?.scrollTop;
  main.replaceChildren(...page.querySelector("main").childNodes);
  enhance(main);
  main.querySelector(".sources")?.scrollTo(0, scrolled);
  for (const element of kept) {
    document.getElementById(element.id)?.replaceWith(element);
    element.closest("details")?.setAttribute("open", "");
  }
  drafts.forEach((form) => document.getElementById(form.dataset.under)?.after(form));
  if (sent) confirmSent(sent, main);
  else if (focused.isConnected) focused.focus({ preventScroll: true });
  document.getElementById("announcer").textContent = main.querySelector("[role=status], [data-announce]")?.textContent ?? "";
  return true;
}

// The keyboard stays where the form was, and a message that is out of sight comes into it for a while.
function confirmSent(form, main) {
  const again = all("form", main).find((each) => each.getAttribute("action") === form.getAttribute("action"));
  (again?.closest("details")?.querySelector("summary") ?? again?.querySelector("button") ?? main).focus({ preventScroll: true });
  const flash = main.querySelector(".flash");
  if (!flash || flash.getBoundingClientRect().top >= 0) return;
  flash.classList.add("toast");
  setTimeout(() => flash.classList.remove("toast"), 6000);
}

// A file that misses the zone is meant for it too; the browser would leave the page to show the file.
for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    const zone = event.target.closest(".drop") ?? document.querySelector(".drop");
    if (!zone || !event.dataTransfer.types.includes("Files") || event.target.matches(".field > [type=file]")) return;
    event.preventDefault();
    zone.classList.toggle("over", type === "dragover");
    if (type === "drop") zone.querySelector("input").files = event.dataTransfer.files;
  });
}

function offerCopy(query) {
  const button = Object.assign(document.createElement("button"), { className: "small", textContent: "Copy" });
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(query.querySelector("code").textContent);
    button.textContent = "Copied";
  });
  query.append(button);
}

function enhance(root) {
  all("[data-poll]", root).forEach(poll);
  if (navigator.clipboard) all(".query", root).forEach(offerCopy);
}

// data-key="j": that key follows the link, or goes to the field.
document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Escape") return event.target.blur();
  if (event.target.closest("input:not([type=checkbox]), textarea, select")) return;
  const target = all("[data-key]").find((element) => element.dataset.key === event.key);
  if (!target) return;
  event.preventDefault();
  target.focus();
  if (target.matches("a, summary")) target.click();
  else if (target.matches("input")) target.select();
});

// A click on a line's number opens a copy of the comment form under that line.
document.addEventListener("click", (event) => {
  if (!event.target.matches(".commentable .number")) return;
  const form = document.getElementById("comment").cloneNode(true);
  const { file, line, text } = form.elements;
  form.removeAttribute("id");
  form.removeAttribute("data-keep");
  form.querySelector("#refusal")?.remove();
  form.dataset.under = event.target.parentElement.id;
  file.value = event.target.closest(".listing").dataset.file;
  line.value = event.target.dataset.line;
  text.value = "";
  text.previousElementSibling.textContent = `Comment on line ${line.value}`;
  all(".filters, small", form).forEach((element) => (element.hidden = true));
  form.append(Object.assign(document.createElement("button"), { type: "button", textContent: "Cancel", onclick: () => form.remove() }));
  event.target.parentElement.after(form);
  text.focus();
});

const controlsOf = (form) =>
  all("[name]:not([type=hidden], #refusal *)", form).map((field) => field.name + (field.type === "checkbox" ? field.value : "")).join();

// The site answers a refused form with its whole page. Only the message is taken, so chosen files and editors stay.
function showRefusal(form, page) {
  let refusal = page.querySelector(".refusal");
  const again = refusal?.closest("form") ?? page.getElementById(refusal?.dataset.form);
  if (!again) {
    const text = page.querySelector(".refusal .notice, #refusal")?.textContent ?? "The site cannot be reached. Try again.";
    refusal = Object.assign(document.createElement("div"), { id: "refusal", className: "refusal", tabIndex: -1 });
    refusal.append(Object.assign(document.createElement("div"), { className: "notice bad", role: "alert", textContent: text }));
  }
  document.getElementById("refusal")?.remove();
  all(".flash").forEach((flash) => flash.remove());
  if (again && controlsOf(again) !== controlsOf(form)) {
    for (const field of all("[type=file]", form)) again.elements[field.name]?.replaceWith(field);
    form.replaceWith(again);
    form = again;
  } else if (again) {
    const hidden = (each) => all("[type=hidden]:not(#refusal *)", each);
    hidden(form).forEach((field) => field.remove());
    form.prepend(...hidden(again));
  }
  all("[form]", refusal).forEach((field) => field.removeAttribute("form"));
  form.prepend(refusal);
  refusal.focus();
}

async function send(form, submitter) {
  const fields = new FormData(form, submitter);
  const body = form.enctype === "multipart/form-data" ? fields : new URLSearchParams(fields);
  const address = submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? location.href;
  form.inert = true;
  const answer = await fetch(address, { method: "POST", body, headers: { "Sent-By-Script": "yes" } }).catch(() => Response.error());
  if (!answer.ok) {
    const page = await parsed(answer).finally(() => (form.inert = false));
    return showRefusal(form, page);
  }
  form.dispatchEvent(new Event("sent"));
  const isDone = answer.status === 204 && "inPlace" in form.dataset && (await refresh(form).catch(() => false));
  form.inert = false;
  if (isDone) return;
  form.closest("[data-unsaved]")?.removeAttribute("data-unsaved");
  if (answer.status === 204) return location.assign(answer.headers.get("Location"));
  // The answer is a page or a download. The browser gets the same one by sending the form again.
  sentByBrowser.add(form);
  form.requestSubmit(submitter);
  sentByBrowser.delete(form);
}

const sentByBrowser = new WeakSet();

// data-confirm="Sure?" on a form asks first, but not again once its refusal is being answered.
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (sentByBrowser.has(form)) return;
  if (form.dataset.confirm && !event.submitter?.closest("#refusal") && !confirm(form.dataset.confirm)) return event.preventDefault();
  if (!("inPlace" in form.dataset) && form.enctype !== "multipart/form-data") return form.closest("[data-unsaved]")?.removeAttribute("data-unsaved");
  event.preventDefault();
  send(form, event.submitter);
});

// Without HTTPS an editor's drafts lie there unencrypted, where the next person at this computer could read them.
document.querySelector("form[action$='/sign-out']")?.addEventListener("submit", () => sessionStorage.clear());

// On a page that the Back button brings out of memory, sending a form is a new request.
addEventListener("pageshow", (event) => event.persisted && all("[name=form_key]").forEach((key) => (key.value += "+")));

// A page that answers a refused form takes the address of the form's page.
const refusedOn = document.getElementById("refusal")?.dataset.page;
if (refusedOn) history.replaceState(null, "", refusedOn);

enhance(document);
for (const field of all("[data-own-zone]")) field.value ||= Intl.DateTimeFormat().resolvedOptions().timeZone;
// On a phone the current tab may lie beyond the edge.
for (const tab of all(".tabs [aria-current]")) tab.closest("ul").scrollLeft = tab.offsetLeft - innerWidth / 3;
