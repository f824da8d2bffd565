// Presents a deck. slides.css sets the same size of slide, at which the book's own type is large enough.
import Reveal from "reveal.js";
import Notes from "reveal.js/plugin/notes";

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

// A drag in a lab is no swipe.
for (const lab of document.querySelectorAll(".lab")) lab.dataset.preventSwipe = "";

// A lab's control keeps the arrow keys until Escape. A clicker's keys always turn the slide.
addEventListener(
  "keydown",
  (event) => {
    if (!event.target.closest(".lab")) return;
    const turn = { Escape() {}, PageDown: deck.next, PageUp: deck.prev }[event.key];
    if (!turn) {
      event.stopPropagation();
      return;
    }
    event.preventDefault();
    event.stopPropagation();
    event.target.blur();
    turn();
  },
  { capture: true },
);

deck.initialize();
