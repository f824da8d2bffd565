// Holds back the result of each "Guess first" until the reader has guessed or skipped.
(() => {
  if (!window.ptdQuestions || !window.ptdProgress) return; // Then nothing is hidden.
  const { make } = ptdProgress;

  // A reading of the typing, in the answer's own unit. Beside a % sign, "30" is 30%.
  function reading({ answer, value }, typed) {
    const { values, percent, fraction } = ptdQuestions.read(typed);
    const scale = answer.endsWith("%") && !percent && !fraction ? 0.01 : 1;
    return values.map((one) => one * scale).sort((a, b) => Math.abs(a - value) - Math.abs(b - value))[0];
  }

  function compare(key, typed) {
    if (key.options) return key.options.includes(typed) && { shown: typed, good: typed === key.answer, verdict: typed === key.answer ? "You were right." : "Read on to see why." };
    const guessed = reading(key, typed);
    if (guessed === undefined) return null;
    const share = key.answer.endsWith("%");
    const shown = (share ? 100 * guessed : guessed).toLocaleString("en-GB", { maximumSignificantDigits: 6 }).replace("-", "−") + (share ? "%" : "");
    const good = Math.abs(guessed - key.value) <= 0.2 * Math.abs(key.value);
    const amount = (text) => parseFloat(text.replace("−", "-").replace(/[£,]/g, ""));
    const exact = amount(shown) === amount(key.answer);
    return { shown, good, verdict: exact ? "You were right." : good ? "You were close." : `It is ${guessed < key.value ? "higher" : "lower"} than you guessed.` };
  }

  function fields({ options, answer }, asked) {
    if (!options) {
      const input = make("input", { type: "text", name: "guess", spellcheck: false });
      input.setAttribute("aria-describedby", asked);
      return make("p", {}, make("label", {}, "Your guess ", input, answer.endsWith("%") ? " %" : ""));
    }
    const choices = options.map((value) => make("label", {}, make("input", { type: "radio", name: "guess", value }), make("span", {}, value)));
    const group = make("fieldset", {}, ...choices);
    group.setAttribute("aria-labelledby", asked);
    return group;
  }

  function start(box) {
    const [result, name] = [box.nextElementSibling, box.id.replace("guess-", "")];
    const key = JSON.parse(box.querySelector("script").textContent);
    const asked = [...box.querySelectorAll(":scope > p")].pop();
    asked.id ||= `${box.id}-asked`;
    const skip = make("button", { type: "button" }, "Skip");
    const problem = make("p", { className: "guess-problem" });
    problem.setAttribute("role", "alert");
    const buttons = make("p", { className: "guess-buttons" }, make("button", { type: "submit" }, "Show the result"), skip);
    const form = make("form", { method: "dialog", autocomplete: "off" }, fields(key, asked.id), buttons, problem);
    const outcome = make("div", { className: "guess-outcome", tabIndex: -1, hidden: true });
    box.append(form, outcome);

    function reveal(made) {
      box.dataset.state = made ? "guessed" : "skipped";
      form.hidden = true;
      result.hidden = outcome.hidden = false;
      const pair = (term, text, className) => make("div", { className }, make("dt", {}, term), make("dd", {}, text));
      const yours = made ? [pair("Your guess", made.shown, made.good ? "good" : "")] : [];
      outcome.replaceChildren(make("dl", {}, ...yours, pair("The answer", key.answer, "good")), made ? make("p", {}, made.verdict) : "");
    }
    function commit(made, record) {
      reveal(made);
      outcome.focus({ preventScroll: true });
      ptdStore.set("guesses", name, record);
    }
    form.addEventListener("input", () => (problem.textContent = ""));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const answer = form.elements.guess.value;
      const made = compare(key, answer);
      const unsure = !key.options && key.answer.endsWith("%") && /^\s*0?[.,]\d*[1-9]\d*\s*$/.test(answer);
      if (unsure) problem.textContent = `That could be ${answer.trim()}% or ${compare(key, `${answer}/1`).shown}. Type the one you mean, with its % sign.`;
      else if (made) commit(made, { answer, skipped: false });
      else problem.textContent = key.options ? "Choose one, or skip." : "Type a number, or skip.";
      problem.scrollIntoView({ block: "nearest" });
    });
    skip.addEventListener("click", () => commit(null, { answer: "", skipped: true }));
    // A link, or the browser's Find, leads into the result. That is not kept as a skip.
    result.addEventListener("beforematch", () => reveal(null));

    const kept = ptdStore.get("guesses", name);
    const made = kept?.answer && compare(key, kept.answer);
    if (made || kept?.skipped) return reveal(made);
    box.dataset.state = "open";
    result.setAttribute("hidden", "onbeforematch" in result ? "until-found" : "");
  }

  function uncover(hash) {
    let target;
    try { target = document.getElementById(decodeURIComponent(hash.slice(1))); } catch {}
    const result = target?.closest(".guess-result[hidden]");
    result?.dispatchEvent(new Event("beforematch"));
    return { target, uncovered: Boolean(result) };
  }

  if (ptdStore.get("settings", "guessing")?.off) return;
  for (const box of document.querySelectorAll(".guess[id^='guess-']")) start(box);
  // Hiding has moved whatever the address points at.
  const { target } = uncover(location.hash);
  if (!history.state?.ptd) target?.scrollIntoView();
  addEventListener("hashchange", () => {
    const { target, uncovered } = uncover(location.hash);
    if (uncovered) target.scrollIntoView();
  });
})();
