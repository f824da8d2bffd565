// What a step is doing, in words that a screen reader hears, with a bar and a way to cancel.
export function status(panel, onCancel) {
  const [news, alert, working, bar, clock, cancel] = ["[role=status]", "[role=alert]", ".desk-working", "progress", "[role=timer]", ".desk-working button"]
    .map((part) => panel.querySelector(`.desk-status ${part}`));
  cancel.onclick = onCancel;
  let ticking;

  // Python does not know how long it will take, so the clock shows that the page is alive.
  function time(running) {
    const start = Date.now();
    clearInterval(ticking);
    clock.textContent = "";
    if (running) ticking = setInterval(() => (clock.textContent = `${Math.round((Date.now() - start) / 1000)} s`), 1000);
  }

  // The state is "idle", "busy", "done" or "failed".
  function say(state, ...words) {
    if (document.activeElement === cancel && state !== "busy") panel.querySelector(".desk-main").focus({ preventScroll: true });
    if (state !== panel.dataset.state) time(state === "busy");
    panel.dataset.state = state;
    working.hidden = state !== "busy";
    bar.removeAttribute("value");
    const [used, unused] = state === "failed" ? [alert, news] : [news, alert];
    unused.replaceChildren();
    if (used.textContent !== words.join("")) used.replaceChildren(...words);
  }

  const busy = (words) => say("busy", `${words}…`);

  // What to pass to a call of Python.
  const listeners = {
    text: busy,
    waiting: () => busy("Waiting for another step"),
    progress([bytes, total]) {
      busy(bytes < total ? `Fetching the program (${Math.round(total / 1e6)} MB, the first time only)` : "Starting the program");
      if (bytes < total) bar.value = bytes / total;
    },
  };
  return { say, busy, listeners };
}
