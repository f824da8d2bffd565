// Presents a deck. slides.css sets the same size of slide, at which the book's own type is large enough.
import Reveal from "reveal.js";
import Notes from "reveal.js/plugin/notes";

import { joinWindows, shareKeys } from "./slides/labs.js";

// Those who know reveal.js add this to print. A deck prints as it is, and has no styles for that view.
if (location.search.includes("print-pdf")) history.replaceState(null, "", location.pathname + location.hash);

const deck = new Reveal(document.querySelector(".reveal"), {
  width: 800,
  height: 450,
  margin: 0,
  maxScale: 20,
  center: false,
  display: "flex",
  hash: true,
  transition: "none",
  backgroundTransition: "none",
  slideNumber: "c/t",
  controlsTutorial: false,
  scrollActivationWidth: null,
  plugins: [Notes],
});

document.querySelector(".deck-keys button").onclick = () => {
  document.body.classList.add("with-notes");
  addEventListener("afterprint", () => document.body.classList.remove("with-notes"), { once: true });
  print();
};

shareKeys();
joinWindows();
deck.initialize();
