"""Finds the tools that serve a goal which names none, such as "how long does it stay excited?"."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass

from ...knowledge_base import KnowledgeBase
from ...knowledge_base.catalogue import Match
from ...knowledge_base.procedures import Procedure
from .clauses import Role
from .english import (
    ASSESSING,
    FILLER,
    KNOBS,
    LABELS,
    LITTLE,
    OBSERVABLES,
    OPERATIONS,
    PRODUCING,
    SEARCHING,
    TECHNICAL,
    stems,
)
from .instruction import Instruction
from .profile import Profile
from .tokens import phrase

# Resemblance is the cosine to a tool's closest text, plus a share of the words that they have in common:
# embeddings alone hardly tell T1 from T2. These figures were set on tests/translation/instructions.txt.
_COMMON_WORDS = 0.5
_SIMILAR = 0.6
"""Below this resemblance, two texts share a topic at most."""
_PARAPHRASE = 0.7
"""From here up, an everyday word that the tool's texts lack is taken for a synonym."""
_VERBATIM = 1.3
"""What it takes for words that could be about anything, such as "apply a pulse"."""

# These only rank the tools that resemble the goal.
_RESULT_NAMED = 0.05
_COVERAGE = 0.5
_WORD_PAIRS = 0.2
_FINENESS = 0.2
"""A fine calibration needs the rough one first, so the rough one is meant unless the words say otherwise."""
CLEAR_LEAD = 0.05
_FALLBACK = 0.25
"""How far behind the best a tool may be, and still be chosen because only it takes the arguments."""

_BY_WORDS = 4
_TUNING = stems("calibrate fine rough coarse")


@dataclass(frozen=True)
class Goal:
    profile: Profile
    score: float
    is_paraphrase: bool


def match_goal(instruction: Instruction, knowledge_base: KnowledgeBase) -> list[Goal]:
    content = instruction.content(Role.PURPOSE) - LABELS
    found = []
    for match in _candidates(instruction, knowledge_base, content) if content - FILLER else ():
        if isinstance(match.entry, Procedure):
            continue
        profile = instruction.lexicon.profiles[match.entry]
        resemblance = match.similarity + _COMMON_WORDS * profile.overlap(content)
        if _is_eligible(profile, instruction, content) and _is_close(
            profile, instruction, content, resemblance
        ):
            score = resemblance + _preference(profile, instruction, content)
            found.append(Goal(profile, score, resemblance >= _PARAPHRASE))
    best = max((goal.score for goal in found), default=0)
    behind = _FALLBACK if any(token.is_amount for token in instruction.tokens) else CLEAR_LEAD
    return [goal for goal in found if goal.score > best - behind]


def eligible(instruction: Instruction) -> Iterator[Profile]:
    """The tools that `match_goal` could give, found without the embeddings."""
    content = instruction.content(Role.PURPOSE) - LABELS
    return (one for one in instruction.lexicon.profiles.values() if _is_eligible(one, instruction, content))


def match_verbatim(instruction: Instruction) -> list[Profile]:
    """The tools that have the instruction among their own texts, its values and courtesy aside."""
    words = frozenset(phrase(instruction.gist)) - LITTLE
    wordings = {words, words | {"qubit"}} if instruction.qubit_count else {words}
    wordings.add(frozenset(token.stem for token in instruction.tokens if token.is_content))
    return [profile for profile in instruction.lexicon.profiles.values() if wordings & profile.wordings]


def _candidates(instruction: Instruction, knowledge_base: KnowledgeBase, content: set[str]) -> list[Match]:
    """The closest in meaning, and those with the most words in common, which a crowd could push out."""
    matches = knowledge_base.rank(instruction.gist)
    said = {token.stem for token in instruction.tokens}
    possible = [
        profile for profile in instruction.lexicon.profiles.values() if profile.defining_words <= said
    ]
    by_words = heapq.nlargest(_BY_WORDS, possible, key=lambda profile: profile.overlap(content))
    missed = [p.tool for p in by_words if p.overlap(content) and all(p.tool is not m.entry for m in matches)]
    return matches + [knowledge_base.match(instruction.gist, tool) for tool in missed]


def _only_knob(content: set[str]) -> str | None:
    """The one word that says what "calibrate the frequency" is about."""
    rest = content - _TUNING
    return next(iter(rest)) if len(rest) == 1 and rest <= KNOBS.keys() else None


def _is_eligible(profile: Profile, instruction: Instruction, content: set[str]) -> bool:
    """Whether the goal is of the kind that the tool serves, however much their words are alike."""
    said = instruction.stems
    assesses = ASSESSING & said or instruction.says_any(profile.results)
    objections = (
        not profile.takes(instruction.qubit_count),
        profile.defining_words - {token.stem for token in instruction.tokens},
        not (content - FILLER - _TUNING - SEARCHING) & profile.core,
        getattr(profile.tool, "benchmark", False) and not assesses,  # "find a two-qubit gate"
        len(content - SEARCHING) == 1 and content & TECHNICAL - profile.subject,  # "chi" is no "chi matrix"
        "measur" in said and content & profile.nuisances,  # "measure the leakage"
        content <= OPERATIONS and not (assesses or said & (PRODUCING | {"measur"})),  # "X gate on Q1"
    )
    return not any(objections) and _needs_no_plainer(profile, instruction, content)


def _is_close(profile: Profile, instruction: Instruction, content: set[str], resemblance: float) -> bool:
    if knob := _only_knob(content):
        return profile.stores(knob) or (knob,) in profile.results
    if instruction.only_acts and len(content) < 4:
        return len(content) > 1 and resemblance >= _VERBATIM
    is_vague = content <= OBSERVABLES | {word for word, unit in KNOBS.items() if unit == "s"}
    return resemblance >= (_VERBATIM if is_vague and len(content) > 1 else _SIMILAR)


def _needs_no_plainer(profile: Profile, instruction: Instruction, content: set[str]) -> bool:
    """A fine calibration or a variant is meant only if something is said that the plain tool lacks."""
    others = instruction.lexicon.profiles.values()
    if profile.refines:
        plain = [one for one in others if not one.refines and one.tool.writes == profile.tool.writes]
        return "fine" in content or bool((content & profile.core).difference(*(one.core for one in plain)))
    plain = [one.core for one in others if profile.is_variant_of(one)]
    return any(token.is_amount for token in instruction.tokens) or bool(content.difference(*plain))


def _preference(profile: Profile, instruction: Instruction, content: set[str]) -> float:
    fits_fineness = profile.refines * (1 if "fine" in content else -1)
    fits_fineness += profile.is_rough * (0.25 if SEARCHING & instruction.stems else -1)
    is_variant = any(profile.is_variant_of(other) for other in instruction.lexicon.profiles.values())
    if knob := _only_knob(content):
        # Nothing else tells apart the tools that store it, so the plainest is meant.
        return ((knob,) in map(phrase, profile.tool.writes)) + fits_fineness - is_variant
    pairs = len(instruction.word_pairs & profile.word_pairs) / max(len(instruction.word_pairs), 1)
    coverage = len(content & profile.core) / len(content)
    named = instruction.says_any(profile.results)
    wording = _RESULT_NAMED * named + _COVERAGE * coverage + _WORD_PAIRS * pairs
    return wording + _FINENESS * fits_fineness - CLEAR_LEAD * is_variant
