// A step's memo, and the buttons that save it. While it is out of date it is inert.
import { placed } from "./charts.js";
import { all, button, download } from "./dom.js";

export function present(answer, result, drawings, { linkWithin, saveCopy, onward }) {
  const offer = (words, action, kind = "desk-save") => button(words, () => answer.inert || action(), kind);
  const offerFile = ({ words, name, content }) =>
    Object.assign(offer(words, () => download(name, placed(drawings, content))), { value: name });
  answer.querySelector(".desk-offers").replaceChildren(
    ...result.files.map(offerFile),
    ...result.copies.map(({ words, kind }) => offer(words, () => saveCopy(kind))),
    ...(result.onward ? [offer(result.onward, onward, "desk-onward")] : []),
  );
  answer.hidden = answer.inert = false;
  const found = answer.querySelector(".desk-found");
  found.innerHTML = placed(drawings, result.html); // lessonlib's templates have escaped the reader's text
  linkWithin(found);
  for (const link of all(found, "a")) link.target = "_blank"; // to leave this page is to lose the file
  dispatchEvent(new Event("ptd-content"));
}
