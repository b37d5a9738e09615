// Keeps each `data-live="SECONDS"` region current, by fetching the page again. Also reads out charts.

const connection = document.getElementById("connection");
const regions = () => [...document.querySelectorAll("[data-live]")];

// Nothing may move from under a pointer, a keyboard or a selection.
function isInUse(region) {
  const selection = getSelection();
  const isSelected = !selection.isCollapsed && selection.containsNode(region, true);
  return isSelected || region.querySelector("a:hover, :focus") !== null;
}

async function refresh() {
  const answer = await fetch(location.href, { signal: AbortSignal.timeout(20_000) });
  if (answer.status === 401) location.reload();
  if (!answer.ok) throw new Error(`The server answered ${answer.status}.`);
  const page = new DOMParser().parseFromString(await answer.text(), "text/html");
  for (const region of regions()) {
    const fresh = page.getElementById(region.id);
    if (fresh && !fresh.isEqualNode(region) && !isInUse(region)) region.replaceWith(fresh);
  }
}

function report(isLost) {
  const text = isLost ? "Reconnecting…" : "Live";
  if (connection.textContent !== text) connection.textContent = text;
  connection.classList.toggle("lost", isLost);
  connection.hidden = regions().length === 0;
}

async function keepCurrent() {
  if (regions().length) report(false);
  while (regions().length) {
    const seconds = Math.min(...regions().map((region) => Number(region.dataset.live)));
    await new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
    if (!document.hidden) await refresh().then(() => report(false), () => report(true));
  }
}

const readout = Object.assign(document.createElement("div"), { className: "readout", hidden: true });
document.body.append(readout);

function readOut({ target, clientX, clientY }) {
  const text = target.closest?.("[data-readout]")?.dataset.readout;
  readout.hidden = !text;
  if (!text) return;
  readout.textContent = text;
  const fits = clientX + readout.offsetWidth + 32 < innerWidth;
  readout.style.left = `${Math.max(fits ? clientX + 14 : clientX - readout.offsetWidth - 14, 0)}px`;
  readout.style.top = `${clientY + 14}px`;
}

addEventListener("pointermove", readOut);
addEventListener("pointerdown", readOut);
addEventListener("scroll", () => (readout.hidden = true));
keepCurrent();
