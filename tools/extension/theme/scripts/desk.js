// The page that chooses, applies and checks a rule: its tabs, and how the rule passes between them.
import { all, STATIC } from "./desk/dom.js";
import { upload } from "./desk/picker.js";
import { step } from "./desk/step.js";

const box = document.querySelector(".desk");
const root = new URL("..", STATIC);

function start() {
  const settings = { ...JSON.parse(box.dataset.settings), book: root.href };
  const tabs = all(box, "[role=tab]");
  const desk = { settings, python: ptdPython(settings.packages), chosen: null, changed, onward, showStep };
  const steps = Object.fromEntries(all(box, ".desk-step").map((panel) => [panel.dataset.step, step(panel, desk)]));

  function show(name, focus) {
    for (const tab of tabs) {
      const own = tab.dataset.step === name;
      [tab.ariaSelected, tab.tabIndex, steps[tab.dataset.step].panel.hidden] = [String(own), own ? 0 : -1, !own];
      if (own && focus) tab.focus();
    }
    steps[name].update();
  }

  function showStep(place) {
    show(tabs[place].dataset.step, true);
    box.scrollIntoView();
  }

  // A step has a new answer, or null if it has none now.
  function changed(name, result) {
    if (name !== "choose" || (!result && !desk.chosen)) return;
    desk.chosen = result && { ...result, rule: upload("rule.json", result.rule) };
    for (const later of [steps.apply, steps.check]) later.follow();
  }

  function onward(name, result) {
    if (name === "choose") steps.apply.use("chosen");
    if (name === "check") steps.apply.use("saved", upload("moved-rule.json", result.rule));
    if (name === "apply") steps.check.use(...steps.apply.inputs());
    showStep(name === "apply" ? 2 : 1);
  }

  tabs.forEach((tab, place) => {
    tab.onclick = () => show(tab.dataset.step);
    tab.onkeydown = (event) => {
      const to = { ArrowLeft: place - 1, ArrowRight: place + 1, Home: 0, End: -1 }[event.key];
      if (to === undefined) return;
      event.preventDefault();
      show(tabs.at(to % tabs.length).dataset.step, true);
    };
  });
  for (const type of ["dragover", "drop"]) {
    addEventListener(type, (drag) => {
      if (!drag.dataTransfer.types.includes("Files")) return;
      drag.preventDefault();
      if (type === "drop") Object.values(steps).find(({ panel }) => !panel.hidden).drop(drag);
    });
  }
  for (const later of [steps.apply, steps.check]) later.follow();
  show("choose");
  box.querySelector(".desk-tool").hidden = false;
}

// A browser starts no worker from a file, but the zip holds all that a local server needs.
function explainZip() {
  box.querySelector(".desk-zip").hidden = false;
  box.querySelector(".desk-local").href = `http://127.0.0.1:8000/${location.pathname.slice(root.pathname.length)}`;
}

(location.protocol === "file:" ? explainZip : start)();
box.querySelector(".needs-script").remove();
