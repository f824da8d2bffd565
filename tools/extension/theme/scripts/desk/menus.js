// The menus that a file's sheets and columns fill, and the guesses in them.
import { all, make } from "./dom.js";

const WITH_RULE = "As in the rule";
const WITHOUT_RULE = { label: "Choose a column", score: "Choose a column", positive: "Choose an outcome" };

export function menus(form) {
  const named = (name) => all(form, `select[name=${name}]`)[0];
  const note = (menu) => menu.closest("[data-field]").querySelector(".desk-guess");
  const names = () => survey.columns.map(({ name }) => name);
  // A saved rule knows its columns, so then there is nothing to guess.
  const hasRule = () => ["chosen", "saved"].includes(form.elements.source?.value);
  const borrowing = all(form, "option, input").filter((blank) => (blank.text ?? blank.placeholder) === WITH_RULE);
  let survey = { sheets: [], columns: [], guesses: {} };

  function fill(menu, choices) {
    const kept = menu.value;
    menu.replaceChildren(menu.options[0], ...choices.map((choice) => new Option(choice, choice)));
    menu.value = choices.includes(kept) ? kept : "";
  }

  // A guess replaces only an earlier guess, and says that it is one.
  function suggest(menu, guess) {
    if (!menu || (menu.value && !note(menu).textContent)) return;
    menu.value = (!hasRule() && guess) || "";
    note(menu).textContent = menu.value && "This is a guess. Check it.";
  }

  function listOutcomes() {
    if (!named("positive")) return;
    const column = survey.columns.find(({ name }) => name === named("label").value);
    const possible = column ? [column] : hasRule() ? survey.columns : [];
    fill(named("positive"), [...new Set(possible.flatMap(({ outcomes }) => outcomes))]);
    suggest(named("positive"), column?.positive);
  }

  // Where models can be compared, one empty menu follows those that are filled.
  function offerAnotherScore() {
    const [first, ...others] = all(form, "[data-compares] select");
    const empty = others.filter((menu) => !menu.value);
    const spare = empty.find((menu) => menu === document.activeElement) ?? empty[0];
    for (const menu of empty) if (menu !== spare) menu.remove();
    if (spare || !first) return;
    const another = make("select", { name: "score", ariaLabel: "Another model’s score" }, new Option("Compare with another…", ""));
    another.dataset.lists = "columns";
    fill(another, names());
    (others.at(-1) ?? first).after(another);
  }

  // What is folded away still counts, perhaps from an earlier file.
  function countFolded() {
    const given = all(form, ".desk-more [name]:enabled").filter(({ value }) => value.trim()).length;
    form.querySelector(".desk-more summary span").textContent = given ? ` (${given} in use)` : "";
  }

  function list(found) {
    survey = found;
    for (const menu of all(form, "[data-lists=columns]")) fill(menu, names());
    fill(named("sheet"), survey.sheets);
    named("sheet").closest("[data-field]").hidden = survey.sheets.length < 2;
    for (const name of ["sheet", "label", "score", "date"]) suggest(named(name), survey.guesses[name]);
    listOutcomes();
    offerAnotherScore();
    countFolded();
  }

  // Empties every control, and then sets these, ahead of the file that will fill the menus.
  function set(given) {
    for (const control of all(form, "[name]:not([type=radio])")) control.value = "";
    for (const guess of all(form, ".desk-guess")) guess.textContent = "";
    for (const [name, values] of Object.entries(given)) {
      [values].flat().forEach((value, place) => {
        offerAnotherScore();
        const control = all(form, `[name=${name}]`)[place];
        if (control.dataset.lists) fill(control, [value]);
        control.value = value;
      });
    }
  }

  // Shows the controls that this kind of rule needs, and says what an empty one means.
  function followSource() {
    for (const part of all(form, "[data-source]")) part.hidden = part.disabled = part.dataset.source !== form.elements.source.value;
    for (const blank of borrowing) {
      const words = hasRule() ? WITH_RULE : WITHOUT_RULE[blank.parentElement.name] ?? "None";
      blank[blank.matches("option") ? "text" : "placeholder"] = words;
    }
    if (survey.columns.length) list(survey);
  }

  form.addEventListener("input", ({ target }) => {
    if (target.matches("select:first-of-type")) note(target).textContent = "";
    if (target.name === "label") (named("positive").value = ""), listOutcomes();
    if (target.name === "score") offerAnotherScore();
    if (target.name === "source") followSource();
    countFolded();
  });
  named("sheet").closest("[data-field]").hidden = true;
  followSource();
  return { list, set, followSource };
}
