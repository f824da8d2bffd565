// Brings labs to life. Every number is looked up in tables that lessonlib computed.
(() => {
  const address = document.currentScript?.src;
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

  // A load that fails is forgotten, so that it can be tried again.
  const loads = {};
  const load = (src) =>
    (loads[src] ??= new Promise((resolve, reject) => {
      const onerror = () => (delete loads[src], script.remove(), reject(new Error(`No ${src}`)));
      const script = make("script", { src, onload: () => resolve(script), onerror });
      document.head.append(script);
    }));

  async function loadPictures(lab) {
    const { dataset, textContent } = lab.querySelector(".lab-pictures");
    const [script] = await Promise.all([
      dataset.src && load(dataset.src),
      window.vegaEmbed || load(new URL("vega.js", address)),
    ]);
    return script ? script.pictures : JSON.parse(textContent);
  }

  // The controls of a lab, and the rows that its tables have for them.
  function desk(lab) {
    const { facts, labels } = JSON.parse(lab.querySelector(".lab-readings").textContent);
    const controls = Object.fromEntries([...lab.querySelectorAll("input, select")].map((c) => [c.name, c]));
    const rows = ({ by, columns }, stops = {}) => {
      const state = by.reduce((at, name) => at * labels[name].length + Number(stops[name] ?? controls[name].value), 0);
      const found = [];
      for (const [key, states] of Object.entries(columns)) {
        states[state % states.length].forEach((value, i) => ((found[i] ??= {})[key] = value));
      }
      return found;
    };
    const choices = (names) =>
      names.reduce((all, name) => all.flatMap((some) => labels[name].map((_, i) => ({ ...some, [name]: i }))), [{}]);
    const set = (stops) => {
      for (const [name, stop] of Object.entries(stops)) {
        if (Number(controls[name].value) === stop) continue;
        controls[name].value = stop;
        controls[name].dispatchEvent(new Event("input", { bubbles: true }));
      }
    };
    lab.addEventListener("input", ({ target }) => {
      if (target.type === "range") {
        const text = labels[target.name][target.value];
        target.setAttribute("aria-valuetext", text);
        target.previousElementSibling.textContent = text;
      }
      const values = Object.assign({}, ...facts.map((table) => rows(table)[0]));
      for (const fact of lab.querySelectorAll("[data-fact]")) fact.textContent = values[fact.dataset.fact];
    });
    for (const control of Object.values(controls)) control.disabled = false;
    return { rows, choices, set };
  }

  // A mouse moves the nearest handle from anywhere. So does a finger going sideways: up and down, it scrolls.
  function drag(holder, handles, { choices, set }) {
    let held;
    const pointer = ({ clientX, clientY }) => {
      const { left, top, width } = holder.getBoundingClientRect();
      const scale = width / holder.offsetWidth; // A slide is scaled to its screen.
      return [(clientX - left) / scale, (clientY - top) / scale];
    };
    const gap = ([x, y], [u, v], along = "xy") => Math.hypot(along === "y" ? 0 : x - u, along === "x" ? 0 : y - v);
    const least = (items, cost) => items.map((item) => [cost(item), item]).reduce((a, b) => (b[0] < a[0] ? b : a))[1];
    const follow = (event) => {
      if (held?.id !== event.pointerId) return;
      const { handle, from, offset } = held;
      const at = pointer(event);
      held.moving ||= gap(at, from, "x") > Math.max(8, gap(at, from, "y"));
      if (!held.moving) return;
      const aim = at.map((value, i) => value + offset[i]);
      // The present stops come first, to win a tie.
      set(least([{}, ...choices(handle.moves)], (stops) => gap(handle.place(stops), aim, handle.along)));
    };
    holder.onpointerdown = (event) => {
      if (event.button || !event.isPrimary) return;
      const from = pointer(event);
      const handle = least(handles, ({ place }) => gap(place(), from));
      const on = event.target !== holder;
      const offset = handle.place().map((value, i) => (on ? value - from[i] : 0));
      const moving = event.pointerType === "mouse" || (on && handle.along !== "x");
      held = { id: event.pointerId, handle, from, offset, moving };
      handle.ring.dataset.held = "";
      holder.setPointerCapture(event.pointerId);
      follow(event);
    };
    holder.onpointermove = follow;
    holder.onpointerup = holder.onpointercancel = () => {
      delete held?.handle.ring.dataset.held;
      held = undefined;
    };
  }

  async function panel(lab, holder, spec, grips, tables, controls) {
    // Draw off the page, then swap, so that the picture never blinks.
    const canvas = make("span");
    const plain = { actions: false, defaultStyle: false, tooltip: false, hover: false };
    const { view } = await vegaEmbed(canvas, spec, { mode: "vega", renderer: "svg", ...plain });
    const { left, right, top, bottom } = spec.padding;
    let zoom = 1;
    const handles = grips.map(({ table, x, y, moves, along }) => {
      const ring = make("span", { className: "lab-handle" });
      ring.dataset.along = along;
      const place = (stops) => {
        const [row] = controls.rows(tables[table], stops);
        return [zoom * (left + view.scale("x")(row[x])), zoom * (top + view.scale("y")(row[y]))];
      };
      return { ring, place, moves, along };
    });
    // Rows are changed in place where they can be, since Vega then keeps their marks and need not make them again.
    const drawn = {};
    const fill = ({ name }) => {
      const rows = controls.rows(tables[name]);
      if (drawn[name]?.length !== rows.length) return view.data(name, (drawn[name] = rows));
      const changes = view.changeset();
      drawn[name].forEach((row, i) => {
        for (const [key, value] of Object.entries(rows[i])) if (row[key] !== value) changes.modify(row, key, value);
      });
      view.change(name, changes);
    };
    const following = (changed) => spec.data.filter(({ name }) => tables[name]?.by.some(changed));
    // Vega holds one change to a table at a time, so each is made just as its own run starts.
    const paint = async (stale = []) => {
      await view.runAsync(null, () => stale.forEach(fill));
      for (const { ring, place } of handles) [ring.style.left, ring.style.top] = place().map((px) => `${px}px`);
    };
    const fit = () => {
      const { offsetWidth: width, offsetHeight: height } = holder;
      if (!width || matchMedia("print").matches) return;
      // Words grow a little in a large lab, and shrink where they would be cut off. The plot takes the rest.
      const all = holder.parentElement;
      const usual = Number(getComputedStyle(lab).getPropertyValue("--lab-zoom")) || 1;
      zoom = all.clientWidth > 800 && all.clientHeight > 330 ? 1.15 : Math.min(usual, width / (left + spec.width + right));
      view.width(width / zoom - left - right).height(height / zoom - top - bottom);
      return paint();
    };
    lab.addEventListener("input", ({ target }) => {
      const stale = following((name) => name === target.name);
      if (stale.length) paint(stale);
    });
    await paint(following(() => true));
    await fit();
    holder.replaceChildren(canvas, ...handles.map(({ ring }) => ring));
    new ResizeObserver(fit).observe(holder);
    addEventListener("beforeprint", () => view.width(spec.width).height(spec.height).runAsync());
    addEventListener("afterprint", fit);
    if (handles.length) drag(holder, handles, controls);
  }

  // Scroll no further than it takes to see a control with all the panels.
  function reveal(lab, control) {
    const panels = lab.querySelector(".lab-panels");
    const [picture, own] = [panels, control].map((element) => element.getBoundingClientRect());
    const bar = Math.max(0, lab.closest(".sheet")?.querySelector(".bar")?.getBoundingClientRect().bottom ?? 0);
    const covered = own.top < picture.bottom && own.left < picture.right;
    const below = Math.max(picture.bottom, own.bottom) - innerHeight;
    if (!covered && picture.top >= bar - 1 && below <= 1) return;
    if (!lab.closest(".sheet")) return lab.scrollIntoView({ block: "nearest" });
    const box = lab.getBoundingClientRect();
    const needed = box.top + panels.offsetHeight + own.bottom - lab.querySelector(".lab-desk").getBoundingClientRect().top;
    const whole = Math.min(box.top - bar - 2, Math.max(0, box.bottom + 2 - innerHeight));
    scrollBy({ top: covered || own.left < picture.right ? Math.max(whole, needed - innerHeight) : whole, behavior: "instant" });
  }

  // Each "Try it" that names a starting point gets a button, outside its folded answer.
  function offerStarts(lab, { set }) {
    for (const start of document.querySelectorAll(`.lab-start[data-lab="${lab.id}"]`)) {
      const answer = start.closest("details");
      const button = make("button", { type: "button", textContent: "Set the lab", title: start.textContent });
      button.onclick = () => {
        set(JSON.parse(start.dataset.stops));
        const first = lab.querySelector("input, select");
        first.focus({ preventScroll: true });
        reveal(lab, first);
      };
      if (!answer) {
        start.after(" ", button);
        continue;
      }
      button.setAttribute("aria-label", `Set the lab. ${answer.querySelector("summary").textContent.trim()}`);
      const row = make("div", { className: "lab-try" });
      answer.replaceWith(row);
      row.append(button, answer);
    }
  }

  function prepare(lab) {
    const controls = desk(lab);
    const note = lab.querySelector(".lab-note");
    const retry = make("button", { type: "button", textContent: "Try again" });
    const enter = (state, ...words) => {
      lab.dataset.state = state;
      note.replaceChildren(...words);
    };
    async function start() {
      if (["loading", "live"].includes(lab.dataset.state)) return;
      enter("loading", "Loading the charts…");
      try {
        const { specs, tables, handles } = await loadPictures(lab);
        const holders = lab.querySelectorAll(".lab-panels > span");
        await Promise.all(specs.map((spec, i) => panel(lab, holders[i], spec, handles[i], tables, controls)));
        delete lab.dataset.stale;
        enter("live", note.dataset.hint);
      } catch {
        enter("failed", "The charts did not load. ", retry);
      }
    }
    retry.onclick = () => {
      start();
      lab.querySelector("input, select").focus({ preventScroll: true });
    };
    lab.addEventListener("input", ({ target, isTrusted }) => {
      if (lab.dataset.state !== "live") lab.dataset.stale = "";
      if (isTrusted) reveal(lab, target);
    });
    lab.addEventListener("focusin", ({ target }) => {
      // The browser does its own scrolling first.
      if (target.matches(":focus-visible")) requestAnimationFrame(() => reveal(lab, target));
    });
    offerStarts(lab, controls);
    enter("waiting", note.dataset.hint);
    const near = new IntersectionObserver(
      (entries) => entries.some((entry) => entry.isIntersecting) && (near.disconnect(), start()),
      { rootMargin: "600px" },
    );
    near.observe(lab);
  }

  document.querySelectorAll(".lab:not([data-state])").forEach(prepare);
})();
