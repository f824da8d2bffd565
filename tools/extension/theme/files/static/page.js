// The little behaviour that HTML alone does not give. Every page reads properly without it.
(() => {
  const root = document.documentElement;
  const all = (selector) => [...document.querySelectorAll(selector)];

  // Light or dark. Switching back to the system's choice goes back to following the system.
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
  const switcher = document.querySelector("button.theme");
  const setTheme = (theme) => (theme ? (root.dataset.theme = theme) : delete root.dataset.theme);
  switcher.hidden = false;
  switcher.addEventListener("click", () => {
    const system = systemIsDark.matches ? "dark" : "light";
    const wanted = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
    setTheme(wanted === system ? null : wanted);
    try {
      if (wanted === system) localStorage.removeItem("ptdTheme");
      else localStorage.setItem("ptdTheme", wanted);
    } catch {} // Where storage is blocked, the choice lasts for this page.
  });
  // Back can restore a page as it was left, and another tab can change the choice.
  const recallTheme = () => { try { setTheme(localStorage.ptdTheme); } catch {} };
  addEventListener("pageshow", ({ persisted }) => persisted && recallTheme());
  addEventListener("storage", recallTheme);

  // The contents open at the current page. A browser without popovers gets a class instead.
  const contents = document.getElementById("contents");
  const opener = document.querySelector(".open-contents");
  const current = contents.querySelector("li a.current");
  const showCurrent = () => {
    if (current) contents.scrollTop += current.getBoundingClientRect().top - contents.clientHeight / 3;
  };
  const enterContents = () => {
    showCurrent();
    (current ?? contents.querySelector("a")).focus({ preventScroll: true });
  };
  const setContents = (open) => {
    if (contents.togglePopover) return contents.togglePopover(open);
    if (open === contents.classList.contains("open")) return;
    contents.classList.toggle("open", open);
    if (open) enterContents();
    else opener.focus();
  };
  showCurrent();
  contents.addEventListener("toggle", ({ newState }) => newState === "open" && enterContents());

  // Menus and the contents close on Escape or a click elsewhere.
  addEventListener("click", ({ target }) => {
    for (const menu of all(".menu[open]")) menu.open = menu.contains(target);
    if (target.closest("#contents a")) setContents(false);
    else if (contents.togglePopover) return;
    else if (opener.contains(target)) setContents(true);
    else if (!contents.contains(target) || target.closest(".close")) setContents(false);
  });
  addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    for (const menu of all(".menu[open]")) {
      if (menu.contains(document.activeElement)) menu.firstElementChild.focus();
      menu.open = false;
    }
    setContents(false);
  });

  // A link to an answer, or to anything in a closed box, opens the box. One to its title does not.
  const reveal = () => {
    const target = document.getElementById(location.hash.slice(1));
    const closed = all("article details:not([open])").filter((box) => box.contains(target) && !box.firstElementChild.contains(target));
    for (const box of closed) box.open = true;
    if (closed.length) target.scrollIntoView();
  };
  reveal();
  addEventListener("hashchange", reveal);
  for (const question of all(".question[id]")) {
    const link = { className: "headerlink", href: `#${question.id}`, title: "Link to this question" };
    question.append(Object.assign(document.createElement("a"), link));
  }

  // Code can be copied, without an example's prompts and output.
  for (const code of all("div.highlight > pre:not(.output *)")) {
    code.insertAdjacentHTML("afterend", '<button class="copy"><i class="icon icon-copy"></i><span aria-live="polite">Copy</span></button>');
    const button = code.nextElementSibling;
    button.addEventListener("click", async () => {
      const copy = code.cloneNode(true);
      for (const shown of copy.querySelectorAll(".gp, .go")) shown.remove();
      try {
        await navigator.clipboard.writeText(copy.textContent.trimEnd());
        button.lastChild.textContent = "Copied";
      } catch {
        getSelection().selectAllChildren(code);
        button.lastChild.textContent = "Selected: copy it yourself";
      }
      setTimeout(() => (button.lastChild.textContent = "Copy"), 3000);
    });
  }

  // A box that is too wide for the page says so, and takes focus so that arrow keys can scroll it.
  const watcher = new ResizeObserver((entries) => {
    for (const { target } of entries) {
      // Code's end padding counts as width only until the notice is added, so it would flicker.
      const bare = target.matches("pre:not(.scrolls)");
      const over = target.scrollWidth - target.clientWidth;
      const scrolls = over - (bare ? parseFloat(getComputedStyle(target).paddingRight) : 0) > 1;
      const width = `${target.clientWidth}px`;
      requestAnimationFrame(() => {
        target.classList.toggle("scrolls", scrolls);
        if (over <= 1) return target.removeAttribute("tabindex");
        target.style.setProperty("--box", width);
        target.tabIndex = 0;
      });
    }
  });
  const watch = () => {
    watcher.disconnect();
    for (const box of all("pre, .math, .ptd-table, .table-box, .text_html:has(.dataframe)")) watcher.observe(box);
  };
  watch();
  document.fonts.addEventListener("loadingdone", watch);
  addEventListener("ptd-content", watch); // from a script that has added some

  // Paper cannot be clicked, so answers print open.
  let opened = [];
  addEventListener("beforeprint", () => {
    opened = all(":is(details.sd-dropdown, .question details):not([open])");
    for (const answer of opened) answer.open = true;
  });
  addEventListener("afterprint", () => {
    for (const answer of opened) answer.open = false;
  });
})();
