// Conveniences. Every form works without them.

for (const field of document.querySelectorAll("[data-remember]")) {
  field.value ||= localStorage.getItem(field.name) ?? "";
  field.addEventListener("input", () => localStorage.setItem(field.name, field.value));
}

for (const form of document.querySelectorAll("[data-submit-on-change]")) {
  form.addEventListener("change", ({ target }) => {
    if (!target.matches("select, [type=checkbox]")) return;
    if (target.name === "window") form.elements.since.value = form.elements.until.value = "";
    sessionStorage.setItem("focus", [...form.elements].indexOf(target));
    form.requestSubmit();
  });
  // Back restores the fields as they were left, which was for the next page's list.
  addEventListener("pageshow", ({ persisted }) => persisted && form.reset());
  // The page has loaded anew, and a keyboard should go on from where it was.
  form.elements[sessionStorage.getItem("focus")]?.focus();
  sessionStorage.removeItem("focus");
}

for (const link of document.querySelectorAll("[data-back]")) {
  link.addEventListener("click", (event) => {
    if (history.length < 2) return;
    event.preventDefault();
    history.back();
  });
}

// A second press while the first is on its way would record a review twice.
let isSending = false;
addEventListener("pageshow", () => (isSending = false));
addEventListener("submit", (event) => {
  const { confirm: question } = event.target.dataset;
  if (isSending || (question && !confirm(question))) return event.preventDefault();
  isSending = true;
  setTimeout(() => (isSending = false), 3000);
});

// What was just done is said once, and not again on a reload or in a copied link.
const address = new URL(location);
if (address.searchParams.has("done")) {
  for (const name of ["done", "last", "act"]) address.searchParams.delete(name);
  history.replaceState(null, "", address);
}
