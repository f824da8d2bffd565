// What a lab needs on a slide that it does not need in a chapter.

// A control keeps the keys that move it, until Escape. A clicker's keys and the letters stay the deck's.
export function shareKeys() {
  const route = (event) => {
    if (!event.target.closest(".lab")) return;
    const forDeck = /^(Page.*|\S)$/.test(event.key);
    if (forDeck || event.key === "Escape") event.target.blur();
    if (!forDeck) event.stopPropagation();
  };
  addEventListener("keydown", route, { capture: true });
  // A drag is no swipe.
  for (const lab of document.querySelectorAll(".lab")) lab.dataset.preventSwipe = "";
}

// The speaker's window shows copies of the deck in frames, and its labs must agree with the projector's.
export function joinWindows() {
  const projector = location.search.includes("receiver") && parent.opener;
  const others = new Set(projector ? [projector] : []);
  const tell = (other, controls) => other.postMessage({ stops: controls.map(({ id, value }) => [id, value]) }, "*");

  addEventListener("input", ({ target, relayed }) => {
    if (!relayed) for (const other of others) tell(other, [target]);
  });
  addEventListener("message", ({ source, data }) => {
    if (data?.joining && source.parent.opener === window) {
      others.add(source);
      tell(source, [...document.querySelectorAll(".lab :is(input, select)")]);
    }
    for (const [id, value] of (others.has(source) && data?.stops) || []) {
      const control = document.getElementById(id);
      if (!control || control.value === value) continue;
      control.value = value;
      control.dispatchEvent(Object.assign(new Event("input", { bubbles: true }), { relayed: true }));
    }
  });
  if (projector) addEventListener("load", () => projector.postMessage({ joining: true }, "*"));
  // Left open, the window would show this deck's slides beside the next deck's notes.
  else addEventListener("pagehide", () => others.forEach((frame) => frame.parent?.close()));
}
