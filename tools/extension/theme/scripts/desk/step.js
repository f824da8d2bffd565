// One of the three steps. Any change puts its answer out of date, until Python gives another.
import { present } from "./answer.js";
import { drawAll } from "./charts.js";
import { button, download, make, Problem } from "./dom.js";
import { menus } from "./menus.js";
import { messages } from "./messages.js";
import { example, picker } from "./picker.js";
import { status } from "./status.js";

const PAUSE = 350; // milliseconds of quiet, before typing is taken to be over
const OF_ONE_FILE = ["sheet", "encoding", "date-order", "lower-is-riskier", "scale", "weights-are", "base-rate"];
const FAILURES = {
  download: "The program could not be fetched. Check your connection, and try again.",
  crashed: "The program stopped, perhaps for lack of memory. Try again, or with fewer rows.",
};
const heard = (words) => make("span", { className: "desk-unseen" }, words);

// `desk` is what the steps share: see desk.js.
export function step(panel, desk) {
  const name = panel.dataset.step;
  const [form, answer] = ["form", ".desk-answer"].map((part) => panel.querySelector(part));
  const [lists, notes] = [menus(form), messages(form, leaveFor)];
  const { say, busy, listeners } = status(panel, cancel);
  const [files, rules] = ["file", "rule"].map((field) => {
    const box = form.querySelector(`[data-field=${field}]`);
    return box && picker(box, desk.settings, field === "file" ? () => begin(false) : () => change(0));
  });
  // `version` counts changes, and `settled` is the last that was taken up. Once an answer has been
  // `asked` for, it follows them. One that was `pressed` for takes the focus.
  let version = 0, settled = 0, asked = false, pressed = false, running = false, onExample = false, surveyed, timer;

  const source = () => form.elements.source?.value;
  const rule = () => (source() === "saved" ? rules.held() : desk.chosen?.rule);

  // A warning about the flags leads to a check of the same file.
  function leaveFor(place) {
    name === "apply" && place === 2 ? desk.onward(name) : desk.showStep(place);
  }

  // Gives null if anything has changed meanwhile.
  async function call(job, more = {}) {
    const before = version;
    const [file, saved] = await Promise.all([files.held(), job === "survey" ? null : rule()]);
    if (before !== version) return null;
    const typed = new FormData(form);
    const given = { ...Object.fromEntries(typed), score: typed.getAll("score").filter(Boolean), ...more };
    Object.assign(given, { step: name, file: { key: file.key, name: file.name }, book: desk.settings.book });
    const result = await desk.python.call("lessonlib.desk.work", [job, JSON.stringify(given), file.content, saved?.content], listeners);
    if (before !== version) return null;
    if (result.problem) throw new Problem(result.problem, ...result.fields);
    return result;
  }

  // Fills the menus, unless they are already those of this file and sheet.
  async function survey() {
    const reading = () => [files.held(), form.elements.sheet.value, form.elements.encoding.value];
    if (reading().every((part, place) => part === surveyed?.[place])) return;
    const result = await call("survey");
    if (!result) return;
    lists.list(result);
    surveyed = reading();
  }

  function fail(error) {
    if (error.message === "stopped") return say("idle", "Cancelled. Your file and choices are kept.");
    const message = error instanceof Problem ? error.message : FAILURES[error.message];
    if (!message) console.error(error);
    const box = notes.show(error);
    if (!box) return say("failed", ...notes.linked(message ?? "This browser cannot run the program. Try a newer one."));
    say("failed", heard(`${message} `), "There is a problem. ", button("Show me", () => notes.pointTo(box), "desk-option"));
    if (pressed) notes.pointTo(box);
  }

  async function saveCopy(kind) {
    if (panel.dataset.state === "busy") return;
    const before = version;
    notes.clear();
    busy("Starting");
    try {
      const copy = await call("copy", { kind });
      if (!copy) return;
      download(copy.name, copy.content);
      say("done", ...notes.linked([`Saved ${copy.name}.`, ...copy.notes].join(" ")));
    } catch (error) {
      if (before === version) fail(error);
    }
  }

  function show(result, drawings) {
    present(answer, result, drawings, { linkWithin: notes.linkWithin, saveCopy, onward: () => desk.onward(name, result) });
    say("done", heard(`Done. ${result.headline}`));
    desk.changed(name, { ...result, onExample });
    if (!pressed) return;
    answer.firstElementChild.focus({ preventScroll: true });
    answer.scrollIntoView();
  }

  async function attempt(own) {
    await survey();
    if (own !== version) return;
    if (!asked) return say("idle", heard("The file’s columns are in the menus."));
    const result = await call(name);
    const drawings = result && (await drawAll(result.charts));
    const tidied = own === version && (drawings.length ? await call("tidy", { drawings }) : { drawings });
    if (tidied) show(result, tidied.drawings);
  }

  // One call at a time, so that fast typing makes no queue.
  async function update() {
    clearTimeout(timer);
    if (running || !files.held() || settled === version) return;
    const own = (settled = version);
    running = true;
    busy("Starting");
    try {
      await attempt(own);
    } catch (error) {
      if (own === version) (answer.hidden = true), fail(error);
    }
    running = false;
    if (own === version) pressed = false;
    update();
  }

  function outdate() {
    version += 1;
    answer.inert = true;
    notes.clear();
    desk.changed(name, null);
  }

  function change(pause = PAUSE) {
    outdate();
    if (!running) asked ? busy("Updating") : say("idle");
    clearTimeout(timer);
    timer = setTimeout(update, pause);
  }

  function cancel() {
    clearTimeout(timer);
    if (answer.inert) [answer.hidden, settled] = [true, ++version];
    fail(new Error("stopped"));
    desk.python.stop();
  }

  // A new file keeps the reader's columns and costs, but nothing that was said of the last file.
  function begin(isExample, ask = isExample) {
    for (const field of OF_ONE_FILE) if (form.elements[field]) form.elements[field].value = "";
    if (onExample || isExample) lists.set(isExample ? desk.settings.examples[name].values : {});
    [asked, pressed, onExample, answer.hidden] = [ask, ask, isExample, true];
    form.dataset.begun = "";
    change(0);
  }

  function useRule(from, saved) {
    if (saved) rules.hold(saved);
    form.elements.source.value = from;
    lists.followSource();
  }

  form.querySelector(".desk-example").onclick = () => {
    const { file, rule } = desk.settings.examples[name];
    if (rule) desk.chosen?.onExample ? useRule("chosen") : useRule("saved", example(rule));
    files.hold(example(file));
    begin(true);
  };
  form.addEventListener("input", () => ((pressed = false), change()));
  form.onsubmit = (event) => {
    event.preventDefault();
    asked = pressed = files.held() !== null;
    change(0);
  };

  return {
    panel,
    update,
    drop({ target, dataTransfer }) {
      const dropped = [...dataTransfer.files];
      const isRule = rules && (target.closest("[data-field=rule]") || dropped[0]?.name.endsWith(".json"));
      if (isRule) useRule("saved");
      (isRule ? rules : files).take(dropped);
    },
    inputs() {
      const values = [...new FormData(form)].filter(([field, value]) => value && !["source", "flag-column"].includes(field));
      return [source(), rules.held(), files.held(), Object.fromEntries(values)];
    },
    // Takes a rule from another step, and perhaps a file with the choices that were made for it.
    use(from, saved, file, values) {
      useRule(from, saved);
      if (!file) return change(0);
      files.hold(file);
      begin(false, true);
      lists.set(values);
    },
    // The first step's rule has changed. This step catches up when it is next shown.
    follow() {
      form.querySelector(".desk-chosen").textContent = desk.chosen?.headline ?? "None yet.";
      if (desk.chosen && source() === "saved" && !rules.held()) useRule("chosen");
      if (source() !== "chosen") return;
      outdate();
      answer.hidden = true;
      if (!running) say("idle");
      if (!panel.hidden) update();
    },
  };
}
