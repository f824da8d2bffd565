// The command's messages, shown beside a control. Each option or command in one leads to its place.
import { all, button } from "./dom.js";

const MENTION = /(--[a-z]+(?:-[a-z]+)*|`lessonlib (?:decide|apply|check)`)/;
const STEPS = ["decide", "apply", "check"];

export function messages(form, showStep) {
  const control = (box) => box.querySelector("input:checked") ?? box.querySelector("select, input:not([hidden]), button");

  // A control that this kind of rule does without is reached by choosing another kind.
  function find(option) {
    const box = form.querySelector(`[data-field="${option.replace("higher-is", "lower-is")}"]`);
    return box?.closest("fieldset:disabled") ? find("source") : box;
  }

  function reveal(box) {
    box.hidden = false;
    box.closest("details")?.toggleAttribute("open", true);
  }

  function unmark() {
    for (const box of all(form, "[data-pointed]")) delete box.dataset.pointed;
  }

  function pointTo(box) {
    unmark();
    reveal(box);
    control(box).focus({ preventScroll: true });
    box.dataset.pointed = "";
    box.scrollIntoView({ block: "center" });
  }

  function link(mention) {
    const to = (action, words = mention) => button(words, action, "desk-option");
    const place = STEPS.indexOf(mention.slice("`lessonlib ".length, -1));
    if (place >= 0) return to(() => showStep(place), `${mention.slice(1, -1)} (step ${place + 1})`);
    const saving = mention === "--save" && form.parentElement.querySelector(".desk-answer:not([hidden]) [value$='.json']");
    if (saving) return to(() => saving.click(), `${mention} (download it)`);
    const box = find(mention.slice(2));
    return box ? to(() => pointTo(box)) : mention;
  }

  const linked = (text) => text.split(MENTION).map((part, place) => (place % 2 ? link(part) : part));

  function linkWithin(memo) {
    for (const node of all(memo, "p").flatMap((paragraph) => [...paragraph.childNodes])) {
      if (node.nodeType === Node.TEXT_NODE) node.replaceWith(...linked(node.data));
    }
  }

  function clear() {
    unmark();
    for (const place of all(form, ".desk-problem")) place.replaceChildren();
    for (const each of all(form, "[aria-invalid]")) each.ariaInvalid = null;
  }

  // Returns the control that it is now beside, if there is one.
  function show({ message, fields = [] }) {
    const box = fields.map(find).find(Boolean);
    if (!box) return null;
    reveal(box);
    box.querySelector(".desk-problem").replaceChildren(...linked(message));
    if (control(box).matches("select, input:not([type=radio])")) control(box).ariaInvalid = "true";
    return box;
  }

  return { show, clear, pointTo, linked, linkWithin };
}
