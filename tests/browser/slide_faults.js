// What would keep a slide from being read at the back of a room.
(slide) => {
  const SMALLEST = 1 / 38; // of the slide's height: 14 pt on the usual slide, which is 7.5 in high
  const faults = new Set();
  const frame = slide.getBoundingClientRect();
  const scale = frame.height / slide.offsetHeight;
  const walker = document.createTreeWalker(slide, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const [text, holder] = [walker.currentNode.data.trim(), walker.currentNode.parentElement];
    if (!text || !holder.checkVisibility() || holder.closest(".credit, option, sub, sup, math")) continue;
    const { a, b } = holder.getScreenCTM?.() ?? { a: scale, b: 0 };
    const size = (parseFloat(getComputedStyle(holder).fontSize) * Math.hypot(a, b)) / frame.height;
    if (size < SMALLEST) faults.add(`text is too small: 1/${Math.round(1 / size)} of the height`);
  }
  const body = slide.querySelector(".body");
  const room = body.getBoundingClientRect();
  for (const part of body.querySelectorAll(".words, .stage, p, table, math, pre, .lab, .ptd-panels")) {
    const box = part.getBoundingClientRect();
    if (!box.width) continue;
    const tall = box.top < room.top - 2 || box.bottom > room.bottom + 2;
    const spills = part.scrollWidth > part.clientWidth + 2 && !part.matches(".stage, math");
    if (tall) faults.add("too much to fit from top to bottom");
    if (spills || box.left < frame.left || box.right > frame.right) faults.add(`too wide: ${part.localName}`);
  }
  return [...faults];
}
