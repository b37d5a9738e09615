// A key presses, or moves to, the element whose `data-key` names it. J and K walk the `data-row` elements.
// On a page with a note, these keys need Alt, and plain typing goes into the note. Only Ctrl+Enter records.

const note = document.querySelector("[data-catches-typing]");
const FIELDS = "textarea, select, input:not([type=checkbox], [type=radio])";

function press(control) {
  control.closest("details")?.setAttribute("open", "");
  if (control.matches(FIELDS)) return control.focus();
  control.click();
  document.getElementById(control.dataset.then)?.focus();
}

function walk(step) {
  const rows = [...document.querySelectorAll("[data-row]")];
  rows[Math.max(rows.indexOf(document.activeElement) + step, 0)]?.focus();
}

function submit(form) {
  const button = (form ?? document).querySelector("[data-submit]");
  if (button && !button.disabled) button.form.requestSubmit(button);
}

function shortcut(event, name) {
  const control = document.querySelector(`[data-key="${CSS.escape(name)}"]`);
  if (!control && name !== "j" && name !== "k") return;
  event.preventDefault();
  if (!control) walk(name === "j" ? 1 : -1);
  else if (!event.repeat) press(control);
}

addEventListener("keydown", (event) => {
  const { target, key, code } = event;
  if (event.isComposing) return;
  if (key === "Enter" && !target.matches("a")) {
    const isSending = event.ctrlKey || event.metaKey;
    if (isSending || (target.matches("input") && target.form?.matches("[data-no-enter]"))) event.preventDefault();
    // A key that is held down must not confirm the whole queue.
    if (isSending && !event.repeat) submit(target.form);
    return;
  }
  if (event.ctrlKey || event.metaKey) return;
  const isInField = target.matches(FIELDS);
  if (event.altKey) {
    // On a Mac, Option and a key type another character, which a field must get.
    const name = code.replace(/^(Key|Digit)/, "").replace("Slash", "/").toLowerCase();
    if (!isInField || key.toLowerCase() === name) shortcut(event, name);
  } else if (isInField) {
    if (key === "Escape") target.blur();
  } else if (note && key.length === 1) {
    if (key === " ") return;
    note.focus();
    note.setSelectionRange(note.value.length, note.value.length);
  } else {
    shortcut(event, key.length === 1 ? key.toLowerCase() : key);
  }
});

const queued = document.querySelector(".queue [aria-current]");
queued?.closest("ol").scrollTo(0, queued.offsetTop - queued.closest("ol").offsetTop - 2 * queued.offsetHeight);
