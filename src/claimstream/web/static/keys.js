// A key presses, or moves to, the element whose `data-key` names it. J and K walk the `data-row` elements.

const FIELDS = "textarea, select, input:not([type=checkbox], [type=radio])";

function press(control) {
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

addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (event.isComposing || event.altKey) return;
  // Enter would press the form's first button, which confirms the verdict that is being corrected.
  const isEnterInReview = target.matches("input") && target.form?.matches("[data-no-enter]");
  if (key === "Enter" && (event.ctrlKey || event.metaKey || isEnterInReview)) {
    if (target.matches("a")) return;
    event.preventDefault();
    return submit(target.form);
  }
  if (event.ctrlKey || event.metaKey) return;
  if (target.matches(FIELDS)) return key === "Escape" && target.blur();

  const name = key.length === 1 ? key.toLowerCase() : key;
  const control = document.querySelector(`[data-key="${CSS.escape(name)}"]`);
  if (control) {
    event.preventDefault();
    if (!event.repeat) press(control); // a key that is held down must not confirm the whole queue
  } else if (name === "j" || name === "k") {
    walk(name === "j" ? 1 : -1);
  }
});

const queued = document.querySelector(".queue [aria-current]");
queued?.closest("ol").scrollTo(0, queued.offsetTop - queued.closest("ol").offsetTop - 2 * queued.offsetHeight);
