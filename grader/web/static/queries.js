// A button with data-asks runs its form's query without leaving the page. The answer goes into the form's .answer.
const latest = new WeakMap();

async function pageAt(address) {
  const answer = await fetch(address);
  if (!answer.ok) throw new Error(answer.statusText);
  return parsed(answer);
}

function notice(text) {
  return Object.assign(document.createElement("p"), { className: "notice bad", textContent: text });
}

async function ask(form, button) {
  const place = form.querySelector(".answer");
  const turn = {};
  latest.set(form, turn);
  const show = (...nodes) => {
    if (latest.get(form) !== turn) return;
    place.replaceChildren(...nodes);
    place.scrollIntoView({ block: "nearest" });
    document.dispatchEvent(new Event("marks"));
  };
  const body = new FormData(form, button);
  // Asking twice is meant to run twice, and needs no attachment.
  for (const name of ["form_key", "file"]) body.delete(name);
  try {
    const address = button.getAttribute("formaction") ?? form.getAttribute("action");
    const sent = await fetch(address, { method: "POST", body, headers: { "Sent-By-Script": "yes" } });
    if (!sent.ok) return show(notice((await parsed(sent)).querySelector(".refusal .notice, #refusal").textContent));
    let page = await pageAt(sent.headers.get("Location"));
    if (button.name === "finding") form.querySelector(".query-fields").replaceWith(page.querySelector(".query-fields"));
    const waiting = page.querySelector("#answer [data-poll]");
    if (waiting) {
      show(waiting);
      for (let pause = 100; (await fetch(waiting.dataset.poll)).status === 204; pause = Math.min(pause * 1.4, 3000)) {
        if (latest.get(form) !== turn) return;
        await new Promise((resolve) => setTimeout(resolve, pause));
      }
      page = await pageAt(sent.headers.get("Location"));
    }
    show(...page.getElementById("answer").childNodes);
  } catch {
    show(notice("The site cannot be reached. Try again."));
  }
}

// While capturing, so that site.js does not send the form too.
document.addEventListener(
  "submit",
  (event) => {
    if (!event.submitter?.matches("[data-asks]")) return;
    event.preventDefault();
    event.stopPropagation();
    ask(event.target, event.submitter);
  },
  true,
);

// Enter runs a query of one line. With Ctrl or ⌘ it runs any, from anywhere in the form.
document.addEventListener("keydown", (event) => {
  const { key, target, shiftKey, ctrlKey, metaKey, isComposing } = event;
  const isOneLine = target.name === "query" && !shiftKey && !/\n|:\s*$/.test(target.value);
  const button = target.closest("form")?.querySelector("[data-asks]");
  if (key !== "Enter" || isComposing || !button || !(isOneLine || ctrlKey || metaKey)) return;
  event.preventDefault();
  button.form.requestSubmit(button);
});
