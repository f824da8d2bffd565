// Draws the memo's charts with the labs' Vega, as SVG that needs no script.
import { make, STATIC } from "./dom.js";

let loading;
const loadVega = () => (loading ??= new Promise((onload, fail) => {
  const onerror = () => ((loading = undefined), fail(new Error("download")));
  document.head.append(make("script", { src: new URL("vega.js", STATIC), onload, onerror }));
}));

async function draw(spec) {
  await loadVega();
  const { view, finalize } = await vegaEmbed(make("span"), spec, { renderer: "none", actions: false, defaultStyle: false, tooltip: false });
  return view.toSVG().finally(finalize);
}

// A function that puts each drawing in its place in a memo. The specifications come as JSON.
export async function drawn(specs) {
  const drawings = await Promise.all(JSON.parse(specs).map(draw));
  return (memo) => memo.replace(/<svg data-chart="(\d+)"><\/svg>/g, (_, place) => drawings[place]);
}
