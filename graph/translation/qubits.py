"""Finds the qubits that an instruction names, and how it groups them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count, pairwise

from ...tools.chip import Chip
from ...tools.errors import InputError
from .english import CUES, LITTLE, stem, stems
from .tokens import NUMBER_WORDS, Token, at, word

_QUBIT = stems("qubit q qb transmon")
_PAIR = stems("pair coupling edge")
_DEVICE = stems("chip device processor lattice")
_ALL = {"all", "every", "each"}
_BETWEEN_ALL_AND_NOUN = stems(
    "the of our my its coupled connected neighbouring neighboring adjacent available single"
)
_COUNTED = CUES["shot"] | CUES["point"] | CUES["step"] | CUES["sequenc"]
_BY_A_ROLE = stems("as is the qubit on = : (")
_OF_ONE_QUBIT = stems("gate calibration parameter pulse experiment")
"""As in "all the qubit gates", which names no qubits."""
_ADDING = {"and", "also", "plus", "likewise"}
_RANGE = {"through", "thru", "..", "to", "-"}
_LIST = stems(", and on for of also then the qubit pair ( ) [ ] + / ; between both")
_AMONG = (["of"], ["among"], ["in"], ["within"])
_LEAVING_OUT = {"except", "excluding", "besides", "not", "skip", "skipping", "omitting", "exclude", "disable"}

Groups = list[tuple[str, ...]]


@dataclass(frozen=True)
class Selection:
    groups: Groups
    used: set[int]
    """The tokens that this accounts for."""
    apart: frozenset[int] = frozenset()
    """Qubits that are not listed with the others, and so may play another part."""

    @property
    def qubits(self) -> list[str]:
        return list(dict.fromkeys(qubit for group in self.groups for qubit in group))


def with_qubits(tokens: Sequence[Token], chip: Chip) -> list[Token]:
    """With "q1", "qubit 1" and "all pairs" as tokens of their own. Unknown qubits are refused later."""
    result: list[Token] = []
    index = 0
    while index < len(tokens):
        token, stop = tokens[index], index + 1
        if found := _everything(tokens, index, chip):
            groups, stop = found
            token = Token("qubits", " ".join(t.text for t in tokens[index:stop]), groups=tuple(groups))
        elif name := _name(tokens, index, result, chip):
            token = Token("qubits", token.text, groups=((name,),), label=token.label)
            if at(result, len(result) - 1).text.lower() in ("q", "qb"):
                result.pop()
        result.append(token)
        index = stop
    return result


def select(tokens: Sequence[Token], chip: Chip, acts_on: str) -> Selection:
    """The qubits as the words group them. Whether that suits the tool is for the validators."""
    places = [index for index, token in enumerate(tokens) if token.kind == "qubits"]
    if not places:
        return Selection([], set())
    groups, used, left_out, among = _groups(tokens[places[0]], chip), set(places), [], []
    adding_to, apart = groups, set()
    if at(tokens, places[0] - 1).spelling in _LEAVING_OUT:
        groups, left_out = left_out, groups
    for last, index in pairwise(places):
        gap = [token.text.lower() for token in tokens[last + 1 : index] if token.stem not in _QUBIT]
        new = _groups(tokens[index], chip)
        if acts_on == "qubit" and gap == ["-"] and _is_chain(tokens, last):
            adding_to += new
        elif len(gap) == 1 and gap[0] in _RANGE and len(new) == 1 and at(tokens, index + 1).text != "s":
            adding_to[-1:] = _joined(adding_to[-1], gap[0], new[0], chip, acts_on)
        elif gap in _AMONG and tokens[last].groups == tuple(chip.couplings):
            adding_to = among
            adding_to += new
        elif _leaves_out(gap, tokens[last]):
            adding_to = left_out
            adding_to += new
            if not all(stem(text) in _LIST or text in (*_LEAVING_OUT, "but") for text in gap):
                continue
        elif all(stem(text) in _LIST for text in gap):
            adding_to += new
        elif not groups:
            adding_to = groups
            adding_to += new
            continue
        elif {qubit for group in new for qubit in group} <= set(Selection(groups, used).qubits):
            if (
                gap[-1] in ("on", "for")
                and len(new) < len(groups)
                and any(t.is_amount for t in tokens[last:index])
            ):
                raise InputError(f"Cannot give a value to {tokens[index].text} alone.")
            adding_to = groups
            continue
        elif left_out or "or" in gap or (acts_on == "qubit" and not _ADDING.intersection(gap)):
            first, second = tokens[last].text, tokens[index].text
            raise InputError(
                f"Cannot tell what part {second} plays beside {first}. List the qubits together."
            )
        else:
            groups += new
            apart.add(index)
            continue
        used.update(range(last, index))
    singles = [_groups(tokens[index], chip) for index in places if len(tokens[index].groups) == 1]
    if any(singles.count([group]) > left_out.count(group) for group in left_out):
        raise InputError("A qubit is both asked for and left out.")
    groups = _narrowed(groups, among, left_out)
    if acts_on == "group" and len(set(groups)) < len(groups):
        raise InputError("A qubit is listed twice.")
    if acts_on == "pair" and len(places) == 2 and _control_is_second(tokens, places):
        groups.reverse()
    used |= _counts(tokens, len(Selection(groups, used).qubits), acts_on)
    return Selection(groups, used, frozenset(apart))


def _leaves_out(gap: list[str], last: Token) -> bool:
    """As in "all qubits but Q2" and "Q1, not Q2"."""
    lead = next((text for text in reversed(gap) if text not in ("on", "for", "the")), "")
    return lead in _LEAVING_OUT or (lead == "but" and len(last.groups) > 1)


def _is_chain(tokens: Sequence[Token], index: int) -> bool:
    """Whether the hyphen after this qubit is one of several, as in "Q2-Q1-Q8", and so makes no range."""
    return any(
        at(tokens, index + mark).text == "-" and at(tokens, index + qubit).kind == "qubits"
        for mark, qubit in ((-1, -2), (3, 4))
    )


def _narrowed(groups: Groups, among: Groups, left_out: Groups) -> Groups:
    """As in "all pairs among Q1, Q2 and Q8" and "all qubits except Q2"."""
    allowed = {qubit for group in among or groups for qubit in group}
    kept = [g for g in groups if allowed.issuperset(g) and not any(set(out) <= set(g) for out in left_out)]
    if not kept:
        raise InputError("That leaves no coupled pair." if among else "That leaves no qubit.")
    return kept


def _groups(token: Token, chip: Chip) -> Groups:
    if not token.groups:
        raise InputError(f"This device has nothing that '{token.text}' could mean.")
    return [tuple(chip.qubit(name) for name in group) for group in token.groups]


def _everything(tokens: Sequence[Token], index: int, chip: Chip) -> tuple[Groups, int] | None:
    text, stop = tokens[index].text.lower(), index + 1
    if text in ("whole", "entire") and at(tokens, stop).stem in _DEVICE:
        return [(qubit,) for qubit in chip.qubits], stop + 1
    if text not in _ALL:
        return None
    while at(tokens, stop).stem in _BETWEEN_ALL_AND_NOUN or _count(at(tokens, stop)) == len(chip.qubits):
        stop += 1
    if text == "all" and _count(tokens[stop - 1]) and not at(tokens, stop).is_content:  # "on all three"
        return [(qubit,) for qubit in chip.qubits], stop
    stop += at(tokens, stop).stem in _QUBIT and at(tokens, stop + 1).stem in _PAIR
    if at(tokens, stop).stem in _PAIR:
        return list(chip.couplings), stop + 1
    following = at(tokens, stop + 1)
    is_listed = chip.knows(at(tokens, stop + 1 + (following.text in ("(", ":"))).text)
    is_modifier = at(tokens, stop).spelling == "qubit" and following.stem in _OF_ONE_QUBIT
    if at(tokens, stop).stem in _QUBIT and not (is_listed or is_modifier):
        return [(qubit,) for qubit in chip.qubits], stop + 1
    return None


def _count(token: Token) -> int | None:
    return int(token.value) if token.is_whole else NUMBER_WORDS.get(token.text.lower())


def _name(tokens: Sequence[Token], index: int, before: Sequence[Token], chip: Chip) -> str | None:
    token, last = tokens[index], at(before, len(before) - 1)
    if token.kind in ("word", "quote"):
        if chip.knows(token.text) and (len(token.text) > 1 or token.text.isupper()):
            return token.text
        if found := re.fullmatch(r"(?:q|qb|qubit)_?(\d{1,9})", token.text, re.IGNORECASE):
            return _numbered(int(found[1]), chip)
    number, following = _count(token), at(tokens, index + 1)
    if number is None or number < 0:
        return None
    # In "qubits 1, 2 and 500 shots" the list ends where a number counts something.
    ends = following.kind != "word" or following.stem in LITTLE
    start = len(before) - 1
    while at(before, start).text.lower() in (",", "and", *_RANGE):
        start -= 1
    listed = at(before, start)
    continues = listed.kind == "qubits" and start < len(before) - 1 and ends
    in_range = last.text in _RANGE and last.text != "to" and following.text not in _RANGE
    lead = len(before) - 1
    while at(before, lead).text in ("=", ":", "[", "("):
        lead -= 1
    is_key = at(before, lead).stem in _QUBIT and (
        lead == len(before) - 1 or following.stem not in _COUNTED or at(tokens, index + 2).text == "="
    )
    is_bare = _count(word(listed.text)) is not None or listed.text.isdecimal()
    if is_key or (continues and (in_range or is_bare)):
        return _numbered(number, chip)
    return None


def _numbered(number: int, chip: Chip) -> str:
    named = (name for name in chip.qubits if re.fullmatch(rf"\D*0*{number}", name))
    if chip.knows(f"Q{number}") or len(found := list(named)) != 1:
        return f"Q{number}"
    return found[0]


def _joined(left: tuple[str, ...], link: str, right: tuple[str, ...], chip: Chip, acts_on: str) -> Groups:
    """The words "Q1-Q4" are a pair to what acts on pairs, and a range to what acts on single qubits."""
    coupled = right[0] in chip.neighbours[left[-1]]
    if link in ("-", "to") and (acts_on == "pair" or (acts_on == "group" and link == "-" and coupled)):
        return [left + right]
    first, last = (re.fullmatch(r"(\D*)(\d+)", name) for name in (left[-1], right[0]))
    if not first or not last or first[1] != last[1]:
        raise InputError(f"{left[-1]} {link} {right[0]} is not a range of qubits.")
    step = 1 if int(last[2]) >= int(first[2]) else -1
    numbers = range(int(first[2]), int(last[2]) + step, step)
    return [(chip.qubit(f"{first[1]}{number:0{min(len(first[2]), len(last[2]))}}"),) for number in numbers]


def _control_is_second(tokens: Sequence[Token], places: list[int]) -> bool:
    """As in "target Q2, control Q1" and "on Q2 with Q1 as the control"."""

    def role(place: int, direction: int) -> str:
        words = (at(tokens, place + direction * distance).stem for distance in count(1))
        found = next(stem for stem in words if stem not in _BY_A_ROLE)
        return found if found in ("control", "target") else ""

    before, after = ([role(place, direction) for place in places] for direction in (-1, 1))
    # In "Q1 control, Q2 target" each role follows its qubit. In "Q1, Q2, target amplitude" none does.
    is_marked = [at(tokens, place + 1).stem in ("as", "is", "(") for place in places]
    if before[0] or (before[1] and not after[0]):
        first, second = before
    elif all(after):
        first, second = after
    else:
        first, second = (found if marked else "" for found, marked in zip(after, is_marked, strict=True))
        second = second or ("" if first else before[1])
    return first == "target" or second == "control"


def _counts(tokens: Sequence[Token], count: int, acts_on: str) -> set[int]:
    """The "three" of "a three-qubit state", if it is right. Two-qubit RB is not RB on two qubits."""
    nouns = ("qubits",) if acts_on == "qubit" else ("qubits", "qubit")
    return {
        index
        for index, token in enumerate(tokens)
        if _count(token) == count and at(tokens, index + 1).text.lower() in nouns
    }
