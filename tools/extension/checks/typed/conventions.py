"""Numbers that are no result, and so stay typed: dates, references, names and conventions."""

from .vocabulary import (
    CHANGES,
    COUNT,
    COUNTED,
    IS,
    METRIC,
    OUTCOME,
    ROUGHLY,
    THE,
    any_of,
)

ENDS = r"(?![\d%]|[.,]\d| per\s?cent)"  # the number stops here
CAPITALISED = r"(?-i:[A-Z])[\w’'.]+"
RANGE = r"\d+(?:,\d{3})?(?:(?:\s*[-–]\s*| to | or )\d+(?:,\d{3})?)?"

# A year is known by the words before it, and counts nothing after it.
YEAR = rf"(?:1[6-9]|20)\d\d[a-z]?{ENDS}"
YEARS = rf"(?>{YEAR}(?:(?:[-–/]| to | and | or |, ){YEAR}|[-–/]\d\d\b)*)"
MONTH = (
    r"(?-i:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?"
    r"|Sep(?:tember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)\b"
)
DAY = r"[0-3]?\d(?:st|nd|rd|th)?\b"
WHEN = (
    r"(?:in|since|until|till|before|after|during|throughout|by|from|between|circa|dated|early"
    r"|late|as (?:early|late|recently) as|(?:spring|summer|autumn|winter|end|start|census|class"
    r"|edition|paper|essay|report|study|crisis)(?: of)?|year|©)"
)
PLURAL = r"(?!(?:is|was|has|as|its|this|census|\w+sis)\b)[a-z]+s\b"
DATES = any_of(
    rf"(?<!\w)(?:{WHEN} |(?:mid|pre|post)-){YEARS}(?!{COUNTED})",
    rf"(?:\b(?:the|an?|his|her|its|their)|[’']s) {YEARS}(?!{COUNTED}|(?: [\w-]+)? {PLURAL}) \w",
    rf"\b{DAY} (?:of )?{MONTH}(?:,? {YEAR})?|\b{MONTH} (?:{DAY},? )?{YEAR}",
    rf"\b{MONTH} {DAY}{ENDS}(?!{COUNTED})",
    r"\b(?:1[6-9]|20)\d0s\b|\b\d\d(?:st|nd|th)(?:-| )centur",
    r"\b\d{4}-\d\d-\d\d\b|\b\d\d?/\d\d?/\d{4}\b",
    r"\b\d\d?(?:[:.]\d\d)?\s?[ap]\.?m\b|\bat [012]?\d:[0-5]\d\b(?! against| odds)",
    rf"\b{YEAR} (?:was|is) (?:an?|the) (?:\w+ )?year\b",
)

DIVISION = (
    r"(?:chapter|part|step|exercise|problem|experiment|question|self-check|check|figure|table"
    r"|section|equation|task|failure|appendix|volume|issue|page|edition|article|recital|annex"
    r"|clause|paragraph|schedule|theorem|lemma|definition|algorithm|listing|lecture|lesson|class|week"
    r"|slide|footnote|corollary|proposition)s?"
)
INDEX = rf"(?:\d{{1,2}}(?:\.\d{{1,2}})*|\d+\.\d+){ENDS}(?:\(\w\))*"
CROSS_REFERENCES = any_of(
    # Only a plural takes a list, so "In Step 3, 12 leave" hides nothing.
    rf"(?<!this\s)(?<!the\s)(?<!\ba\s)(?<!each\s)\b{DIVISION} {INDEX}(?:[-–]{INDEX})?",
    rf"\b{DIVISION}(?<=s) {INDEX}(?:(?:,? (?:and|or|to) |, |[-–]){INDEX})+",
    rf"(?:§+|\b(?:chs?|figs?|eqs?|secs?|arts?)\.)\s*\d*{INDEX}(?:(?:[-–]| and ){INDEX})?",
    r"^\s*\d{1,2}[.)] (?=\D)|(?:^|(?<=[.:;,]\s)|(?<=and\s))\(\d\)(?=\s\w)",
)

CITATIONS = any_of(
    rf"\({YEARS}(?:\)|(?=[,;:] ))|{CAPITALISED}, {YEAR}(?=[).,;:]|\s*$)|\bal\.,? {YEAR}",
    rf"(?:\b(?:edition|ed\.),|\b(?-i:ICML|IJCAI|KDD|NeurIPS)) (?:{YEAR}|[’']\d\d)",
    rf"(?<!this\s)(?<!the\s)\b(?:pp?\.|pages?|vols?\.|volume|no\.)\s*{RANGE}(?![%\d]|\.\d)",
    r"\b\d+\s?\(\d+(?:[-–]\d+)?\)[,:]\s*\d+(?:[-–]\d+)?",
    r"\b(?-i:[A-Z])[\w.]*,? \d+[,:]\s*\d+[-–]\d+(?=[.,;)]|\s*$| \()",
    r"\b\d+(?:st|nd|rd|th) (?:ed\b|edn|edition|international|annual|conference)",
    r"\b10\.\d{4,}/\S+|https?://\S+|\bISBN:? [\d-]+|\barXiv:\s*[\d.]+",
)

SERIAL = rf"(?>[1-9]\d*(?:[-./:]\d+)*[a-z]?){ENDS}(?!{COUNTED})"
NOT_A_NAME = rf"(?!(?:{METRIC}|GBP|USD|EUR|SE|SD|CI|OR|AP)\b)"
NAMES = any_of(
    # A capital in mid-sentence, or an acronym anywhere: "the Equality Act 2010", "IFRS 9".
    rf"(?:(?<=[\w,;&]\s)|(?<=\())(?-i:(?=[A-Z])){NOT_A_NAME}[a-z]{{2,}} {SERIAL}",
    rf"\b{NOT_A_NAME}(?-i:[A-Z]&?[A-Z]+)\)?(?:-| ){SERIAL}",
    r"\b\d+-(?-i:[A-Z])\b",
    # Groups that are known by a number.
    r"\b(?:\d(?:st|nd|rd|th)(?:, | and | or ))*\d(?:st|nd|rd|th)(?:-| )(?:class|year|quartile)",
    rf"\baged (?:\d+(?:[-–]| to )\d+|(?:over|under) \d+|\d+ (?:and|or) (?:over|under)){ENDS}",
    r"\b(?:CC(?: BY(?:-[A-Z]{2})*|0)|Python|Jupyter Book|JupyterLab|NumPy|pandas|scikit-learn"
    r"|SciPy|Matplotlib|macOS|Windows|Excel|Apache|version) "
    rf"\d+(?:\.\d+)*(?:(?: to | or | and |–)\d+(?:\.\d+)+)?{ENDS}",
    rf"\b(?:Directive|Regulation|Act|port) {SERIAL}|\b\d+ (?:U\.?S\.?C|C\.?F\.?R)\b",
    r"\bCC-BY-4\.0|\b2\s?(?:×|x|by|-by-)\s?2\b|\b\d\s?(?:×|-by-)\s?\d (?:grid|table|matrix)",
    r"\b[23]-?D\b|\btype [12]\b|\b\d+-bit\b|\btop-\d+ \w",
    r"\[0,\s?1\]|\(0,\s?1\)",
)

SHARES = r"[1-9][05]%?(?:\s?[/:–-]\s?[1-9][05]\b%?){1,2}"
LEVEL = r"(?:(?:0\.1|1|5|10|90|95|99)(?:\s?%| per\s?cent)|0?\.(?:05|01|001)(?!\d))"
BOUND = r"(?:0|100)(?:\s?%| per cent)"
METHODS = any_of(
    # Dividing the rows.
    rf"\b{SHARES} (?:[\w/–-]+ )?split|\bsplit(?:ting)? (?:(?:the )?(?:rows|data) |of ){SHARES}",
    rf"\b{SHARES} (?:into|between) train|\b50\s?[/:–-]\s?50\b|\bfifty[-–]fifty\b|\b80[/–-]20 rule",
    rf"\b(?:\d+|{COUNT})-?fold (?:cross|CV\b|split|stratified)|\b(?:5|10|five|ten) folds\b",
    r"\b(?:5|10|five|ten)-fold\b",
    r"\b(?:(?:hold|keep)(?:s|ing)? (?:back|out)|set(?:s|ting)? aside) [1-5][05]%"
    r"(?= (?:of (?:the|your|our) (?:rows|data)|for|to|as)\b|[.,])",
    # Settings.
    r"\b\d (?:decimal places?|significant (?:figures?|digits?))",
    rf"\bseed (?:to |of )?\d+{ENDS}",
    # Tests and intervals.
    rf"\b(?:p(?:-values?)?(?:\s*[<>≤≥]\s*| (?:below|under|above) )|(?:α|alpha)\s*=\s*){LEVEL}",
    rf"(?<![\d.]){LEVEL} (?:significance|level\b(?! of (?!sig|conf)))",
    rf"\bsignifican(?:t at|ce level of) {LEVEL}",
    r"\b(?:50|80|90|95|99)(?:%| per\s?cent) (?:[\w-]+ ){0,2}?"
    r"(?:intervals?|confidence|bands?|limits|CI)\b",
    r"\ba (?:90|95|99)% one\b|\b(?:1\.96|2) standard (?:errors|deviations)",
    r"\b(?:[\d.]+(?:st|nd|rd|th) (?:and|to) (?:the )?)?[\d.]+(?:st|nd|rd|th) percentile",
    # Units and constants.
    r"\bper (?:100,000|10,000|1,?000|100)(?![\d%]|[.,]\d)",
    rf"\b(?:multipl|divid)\w+ (?:\w+ )?by 100{ENDS}|\bbase(?:-| )(?:2|10){ENDS}|\bdivide-by-4\b",
    r"\b45(?:°(?![CF])|(?:-| )degrees?) (?:line|diagonal)|\b(?:line|diagonal) at 45(?:°| degrees)",
    r"\b\d+ (?:hours|days|weeks|months) in a (?:day|week|year)\b",
    r"\b(?:24 hours a day|7 days a week|365 days a year|24/7)\b",
    # The ends of the percentage scale.
    rf"\b(?:below|above|under|over|beyond|past|exceeds?|exceeding|outside|than) {BOUND}",
    rf"\b(?:near|close to|towards|approach(?:es|ing)?|never reach(?:es)?) {BOUND}",
    rf"\b(?:adds? up|sums?) to {BOUND}",
    rf"\b{BOUND} (?:sure|certain)\b",
    rf"\b0\s?%?(?: and | to | or |\s*[-–]\s*|, ){BOUND}",
)

SOME = rf"(?:{RANGE}|{COUNT}(?: (?:or|to) {COUNT})?)"
TASKS = any_of(
    rf"\b{SOME}(?:-| )(?:words?|minutes?|min|sentences?)\b",
    rf"(?<![\d.])\b{RANGE} marks?\b|\bmarks: \d+{ENDS}",
    rf"\b(?:takes?|allow|spend|set aside) (?:about )?{SOME} (?:hours?|weeks?)\b",
    rf"\b(?:groups?|teams?) of (?!\d\d){SOME}(?: students| people|{ENDS}(?!{COUNTED}))",
    rf"\b{SOME}-(?:hour|week|page)\b",
)

DATA_SET = r"(?:twenty(?:-| )(?:\w+ )?customers?|twelve(?:-| )(?:\w+ )?students?)"
DATA_SETS = any_of(
    rf"\b{THE} (?:(?:same|original) )?{DATA_SET}(?: {OUTCOME})?",
    rf"(?<!flags\s)(?<!only\s)(?<!misses\s)\b{DATA_SET}(?! {OUTCOME})",
    rf"\b{THE} (?:(?:same|original) )?twenty\b(?!-)",
    rf"(?<!\bon\s)\b{COUNT}(?:-| )rows\b",
)

NOT_RESULTS = [*DATES, *CROSS_REFERENCES, *CITATIONS, *NAMES, *METHODS, *TASKS, *DATA_SETS]

# These look like the above, but the words around them say that something was measured.
LOOKALIKES = any_of(
    r"\b(?P<n>\d+) \w+ on average",
    rf"{CHANGES} (?:(?:the|our) \w+ )?(?:by|from|between) (?:{ROUGHLY} )?(?P<n>{YEARS})",
    r"\b(?:with (?=\d+ marks)|the (?=\d{4} (?:who|that)\b))(?P<n>\d+)",
    r"\b(?P<n>\d+)-fold (?:increase|rise|fall|drop|more|higher|lower)",
    rf"{CHANGES} (?P<n>\d+)-fold",
    rf"(?:\b(?:mark|error|RMSE|score|mean|average|median|residual|slope) {IS}|\b(?:scor(?:es|ed)"
    rf"|averag(?:es|ed)|predicts|gains|adds|by)) (?:{ROUGHLY} )?(?P<n>\d+)(?= (?:marks?|minutes))",
)
