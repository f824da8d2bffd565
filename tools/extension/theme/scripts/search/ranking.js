// Ranks the sections for a list of ideas, and chooses the passage to show from each.
import MiniSearch from "minisearch";
import { mostTelling } from "./query.js";
import { pairs, stems, withPairs } from "./words.js";

const FIELDS = { title: 2, page: 0.5, text: 1 };
const KINDS = { opening: 1.1, section: 1, term: 1.1, name: 0.25 };
// These repeat, test or cite what another section explains.
const ASIDE =
  /^(exercise|summary|marking guide|starter code|the task|model solution|(self-|quick )checks|work it out|what to read next)$/i;
const ASIDE_PAGE = /\/(index|reading|teachers|course|project)\.html$/;
const ASIDE_WORTH = 0.7;
const NEIGHBOURS = 0.5; // for words that stand together, as they did in the query
const TOPIC = 1; // for ideas that are in the headings of the section and of its page
const ENOUGH = 0.4; // of as much of the query as any section covers
const INCIDENTAL = 0.6; // for a word that is in no heading, and so is not one of the book's subjects
const RARE = 10; // sections: a word in fewer is hardly more telling
const NAMED = 3; // for a title that is just what was asked for

const sum = (list) => list.reduce((total, value) => total + value, 0);
const termsOf = ({ stems }) => (stems.length > 1 ? pairs(stems) : stems);
const termsIn = (text) => withPairs(stems(text));
// The names in a formula, such as "F1", "logit" and "π". Its single letters and numbers are not.
const symbols = (mathml) =>
  stems(mathml.replace(/<msub><mi>([A-Z])<\/mi><mn>/g, " $1").replace(/<[^>]*>|&\w+;/g, " ")).filter(
    (stem) => !/^([a-z]|[\d.]+)$/.test(stem),
  );
const termsOfPassage = ({ text, formulas }) => [...termsIn(text), ...formulas.flatMap(symbols)];
// An item of a list, or a few words, makes a poor excerpt.
const standsAlone = (text) => (/^\p{Ll}/u.test(text) ? 0.5 : text.length < 60 ? 0.8 : 1);
const holds = (terms, phrase) => termsOf(phrase).every((term) => terms.has(term));
const worthIn = (terms, { phrases }) =>
  Math.max(0, ...phrases.filter((phrase) => holds(terms, phrase)).map(({ worth }) => worth));

export function ranker(sections) {
  const passages = sections.map(({ passages }) => passages.map(termsOfPassage));
  const names = sections.map(({ names }) => names.map((name) => stems(name).join(" ")));
  const topics = sections.map(({ page, title }) => new Set([page, title].flatMap(termsIn)));
  const subjects = new Set(
    sections.filter(({ kind }) => kind !== "name").flatMap(({ title }) => termsIn(title)),
  );
  const index = new MiniSearch({
    fields: Object.keys(FIELDS),
    tokenize: (text) => text.split(" "),
    processTerm: (term) => term,
    searchOptions: { boost: FIELDS, combineWith: "AND", bm25: { k: 1.2, b: 0.5, d: 0.3 } },
  });
  index.addAll(
    sections.map(({ names, page }, id) => ({
      id,
      title: names.flatMap(termsIn).join(" "),
      page: termsIn(page).join(" "),
      text: passages[id].flat().join(" "),
    })),
  );

  // Each section's score for the best of an idea's phrases. A rare synonym would outscore the
  // common word that was typed, so all are put on one scale.
  function scores({ phrases }) {
    const lists = phrases.map((phrase) => index.search(termsOf(phrase).join(" ")));
    const tops = lists.map((list, i) => (list[0]?.score ?? 0) / termsOf(phrases[i]).length ** 2);
    const ceiling = tops[0] || Infinity;
    const best = new Map();
    phrases.forEach((phrase, i) => {
      const scale = (phrase.worth * Math.min(1, ceiling / tops[i])) / termsOf(phrase).length ** 2;
      for (const { id, score } of lists[i]) best.set(id, Math.max(best.get(id) ?? 0, score * scale));
    });
    return best;
  }

  function rank(ideas) {
    if (!ideas.length) return { results: [], missing: [] };
    const found = ideas.map(scores);
    const weights = ideas.map((idea) => idea.weight * (worthIn(subjects, idea) ? 1 : INCIDENTAL));
    const rarity = found.map(
      ({ size }, i) => size && weights[i] * Math.log(1 + sections.length / (size + RARE)),
    );
    const share = (worth) => sum(ideas.map((idea, i) => rarity[i] * worth(idea, i))) / sum(rarity);
    const joins = ideas
      .slice(1)
      .map(({ phrases }, i) => `${ideas[i].phrases[0].stems.at(-1)}_${phrases[0].stems[0]}`);
    const together = joins.map((join, i) => {
      const weight = NEIGHBOURS * Math.min(ideas[i].weight, ideas[i + 1].weight);
      return new Map(index.search(join).map(({ id, score }) => [id, score * weight]));
    });

    // If the heading says as much as any passage, the reader starts at the heading.
    function bestPassage(id) {
      const fits = sections[id].passages.map((passage, i) => {
        const terms = new Set(passages[id][i]);
        const fit = share((idea) => worthIn(terms, idea));
        const joined = joins.filter((join) => terms.has(join)).length;
        return { passage, fit, order: (fit + joined / 5 + 1) * standsAlone(passage.text) };
      });
      const fit = Math.max(0, ...fits.map(({ fit }) => fit));
      const inTitle = new Set(sections[id].names.flatMap(termsIn));
      const atHeading = share((idea) => worthIn(inTitle, idea)) >= fit;
      const whole = fits.filter(({ passage }) => standsAlone(passage.text) === 1);
      const opening = whole.slice(0, sections[id].kind === "opening" ? 1 : 2);
      const useful = atHeading && opening.length ? opening : fits.filter((one) => atHeading || one.fit);
      return { passage: useful.sort((a, b) => b.order - a.order)[0]?.passage, fit, atHeading };
    }

    const asked = (list) => list.flatMap(({ phrases }) => phrases[0].stems).join(" ");
    const telling = mostTelling(ideas);
    const aliases = telling.length > 1 ? [] : telling[0].phrases.map(({ stems }) => stems.join(" "));
    function nameFit(id) {
      if (sections[id].kind === "name") return 1;
      const named = (name) => names[id].includes(name);
      if (named(asked(ideas)) || named(asked(telling))) return NAMED;
      return aliases.some(named) ? NAMED * 0.7 : 1;
    }

    const results = [...new Set(found.flatMap((map) => [...map.keys()]))].map((id) => {
      const section = sections[id];
      const { passage, fit, atHeading } = bestPassage(id);
      const covered = share((_, i) => found[i].has(id));
      const score =
        (sum(found.map((map, i) => weights[i] * (map.get(id) ?? 0))) +
          sum(together.map((map) => map.get(id) ?? 0))) *
        covered *
        (1 + fit) *
        (1 + TOPIC * share((idea) => worthIn(topics[id], idea))) *
        nameFit(id) *
        KINDS[section.kind] *
        (ASIDE.test(section.title) || ASIDE_PAGE.test(section.address) ? ASIDE_WORTH : 1);
      return { section, passage, score, covered, atHeading };
    });
    const enough = ENOUGH * Math.max(...results.map(({ covered }) => covered));
    return {
      results: results.filter(({ covered }) => covered >= enough).sort((a, b) => b.score - a.score),
      missing: ideas.filter((_, i) => !found[i].size),
    };
  }

  return { rank, has: (phrase) => index.search(termsOf(phrase).join(" ")).length > 0 };
}
