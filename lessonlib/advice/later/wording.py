"""A saved rule in a sentence, from what it decides by, since someone may have edited that."""

from lessonlib.advice.findings.wording import as_asked, in_full
from lessonlib.advice.rule.rounding import BEYOND_ANY_SCORE
from lessonlib.advice.saved.keeping import BEYOND_ANY_SAVING
from lessonlib.advice.saved.parts import BySaving
from lessonlib.advice.saved.rule import SavedRule
from lessonlib.formats import percent, whole


def _whom(rule: SavedRule) -> str:
    bar, names = rule.fitted.bar, rule.columns
    when = f"a case when {names.score!r} is {'at or below' if rule.sign < 0 else 'at least'}"
    if isinstance(rule.flag, BySaving):
        low, high = -BEYOND_ANY_SAVING, BEYOND_ANY_SAVING
        when += f" the threshold for its own cost in {rule.costs.miss!r}"
    else:
        low, high = -BEYOND_ANY_SCORE, BEYOND_ANY_SCORE
        if names.scale:
            low = min(0, rule.sign * names.scale)
            high = low + 1.005 * names.scale
        when += f" {in_full(rule.flag.threshold)}"
        if (lot := rule.lot) and 0 < bar - rule.sign * lot.score < (abs(lot.score) or 1) / 150:
            beyond = "below" if rule.sign < 0 else "above"  # by the hair that it was saved with
            when = f"a case when {names.score!r} is {beyond} {in_full(lot.score)}"
    return "everyone" if bar <= low else "no one" if bar >= high else when


def in_words(rule: SavedRule) -> str:
    whom, lot, capacity = _whom(rule), rule.lot, rule.limits.capacity or 1
    if lot:
        tied = f"{percent(lot.share)} of the cases tied at {in_full(lot.score)}"
        whom = f"{tied}, picked by lot" if whom == "no one" else f"{whom}, and by lot {tied}"
    if capacity == 1 or whom == "no one":
        return f"Flag {whom}."
    each = "rows" if rule.columns.case else "cases"
    most = f"{whole(capacity)} {each}" if capacity > 1 else f"{as_asked(capacity)} of {each}"
    return f"Flag {whom}, up to {most} in a file, taking the most worthwhile first."
