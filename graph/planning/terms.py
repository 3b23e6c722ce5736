"""Cuts a condition into terms of the form "value, relation, bound", filling in what people leave out."""

import re

from ...tools.quantities import NUMBER
from .vocabulary import pattern, rewritten

RELATIONS = {
    "<=": "<=|≤|at most|at or below|up to|{LESS} than or equal to|equal to or {LESS} than",
    ">=": (
        ">=|≥|at least|at or above|{MORE} than or equal to|equal to or {MORE} than"
        "|reach(?:es|ed|ing)?|hits?|(?:gets?|arrives?) (?:to|at)"
    ),
    "!=": "!=|≠",
    "<": "<|below|under|beneath|{LESS} than",
    ">": ">|above|over|beyond|exceed(?:s|ed|ing)?|in excess of|{MORE} than",
    "==": r"==?|equals?(?: to)?|exactly",
    "between": "between",
    "outside": "outside(?: of)?",
    "within": "within",
    "better": "better than",
    "worse": "worse than",
}
RELATION = pattern(
    "|".join(
        rf"(?P<r{i}>(?:(?<!\w)|(?=\W))(?:{words})(?:(?!\w)|(?<=\W)))"
        for i, words in enumerate(RELATIONS.values())
    )
)
_LINKED = pattern("{LINKS}")
_BY = r"(?P<relation>more than|over|at least|less than|under|at most|no more than)"
_FROM = r"(?:from|since|relative to|compared (?:to|with))"
_CHANGE = re.compile(
    r"(?P<name>.{1,60}?)(?: (?:has|have|had|is|was|did|does))?(?P<denied> not|n't)? "
    r"(?:(?P<down>drop|f[ae]ll|decreas|shr[iau]nk)|(?P<up>increas|r[io]se|gr[eo]w)|(?P<worse>degrad|worsen)"
    r"|(?P<better>improv)|chang|mov|drift|shift|differ|deviat)\w*"
    rf"(?: {_FROM} (?P<before>.+?))? (?:by |(?=more|less)){_BY} (?P<margin>.+?)(?: {_FROM} (?P<after>.+))?",
    re.I,
)
_MARGIN = re.compile(
    rf"(?P<name>.{{1,60}}?) (?:is|was|lies)(?P<denied> not)? {_BY} (?P<margin>{NUMBER} ?\S*) "
    r"(?:(?P<down>below|under|(?:lower|less|shorter|smaller) than)"
    r"|(?P<up>above|over|(?:higher|longer|larger) than)|(?:away |off |different )?from|off) (?P<before>.+)",
    re.I,
)


def terms_of(text: str) -> tuple[list[str], list[str | None]]:
    """The terms, and the "and" or "or" between each two. A comma gives None."""
    text = rewritten(text.replace("−", "-").strip(" ,."), "conditions")
    text = re.sub(r"^(?:either|both) ", "", text, flags=re.I)
    pieces = re.split(
        r",? (and|but|or)(?<!than or)(?<! at or)(?<!equal to or) |, (?![^\[\]]*\])", text, flags=re.I
    )
    return _completed(pieces[::2]), pieces[1::2]


def change_in(term: str) -> dict[str, str] | None:
    """The parts of "T1 has dropped by more than 20%" or "T1 is more than 5 us below the stored T1"."""
    found = _MARGIN.fullmatch(term) or _CHANGE.fullmatch(term)
    return {name: part for name, part in found.groupdict().items() if part} if found else None


def _completed(terms: list[str]) -> list[str]:
    """Fill in what "T1 and T2 are above 50 us" and "T1 is above 20 us and below 80 us" leave out."""
    relations = [RELATION.search(term) for term in terms]
    for index, (term, relation) in enumerate(zip(terms, relations, strict=True)):
        subject = _LINKED.sub("", term[: relation.start()].strip()) if relation else term
        before, later = relations[index - 1], next((found for found in relations[index:] if found), None)
        if index and relation and before and subject.lower() in ("", "it"):
            earlier = RELATION.split(terms[index - 1])[0].strip()
            terms[index] = f"{_LINKED.sub('', earlier)} {term.removeprefix('it ')}"
        elif not relation and later and not re.search(r"\b(?:is|has|not|was)\b", term):
            link = _LINKED.search(later.string[: later.start()].strip())
            if (
                link
                and re.search(r"\b(?:are|were|both|is|must|should|exceed)\b", link[0])
                or later[0].lower() == "exceed"
            ):
                terms[index] = f"{term} {link[0].strip() if link else ''} {later.string[later.start() :]}"
    return terms
