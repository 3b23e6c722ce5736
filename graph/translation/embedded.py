"""The translator that needs no language model: it chooses whom an instruction is for."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial

from ...knowledge_base import KnowledgeBase
from ...knowledge_base.catalogue import name_of
from ...knowledge_base.procedures import Procedure
from ...tools.chip import Chip
from ...tools.errors import InputError
from .calls import Call, Refusal, Scope
from .clauses import Role
from .english import FILLER, LABELS
from .instruction import Instruction
from .lexicon import Lexicon
from .procedure_calls import Title
from .profile import Profile
from .tokens import occurrences
from .tool_calls import read_call
from .validation import check_length

# A goal is scored by its cosine to a tool's closest text, plus a share for the words that they have in common.
_SIMILAR = 0.6
"""Below this score, texts have a topic in common at most."""
_PARAPHRASE = 0.7
"""From this score up, an everyday word that the tool's texts lack is taken for a synonym."""
_COMMON_WORDS = 0.5
_RESULT_NAMED = 0.05
_COVERAGE = 0.2
_UNASKED_REFINEMENT = 0.15
"""A fine calibration needs the rough one first, so the rough one is meant unless the words say otherwise."""
_VERBATIM = 1.3
"""The score from which a few words that only act on a qubit, such as "set the threshold", are a tool's own."""
_CLEAR_LEAD = 0.02
"""Two readings that score closer than this are a guess."""
_FALLBACK = 0.15
"""How far behind the best match a tool may be, and still be chosen because only it takes the arguments."""
_MOST_OF_TITLE = 0.65


@dataclass(frozen=True)
class _Candidate:
    name: str
    read: Callable[[], Call]
    score: float


class EmbeddedTranslator:
    """Tries titles, then tools' names, then goals, so that the embeddings are loaded only for the last."""

    def __init__(self, knowledge_base: KnowledgeBase, chip: Chip) -> None:
        self.knowledge_base = knowledge_base
        self.chip = chip
        self._title = lru_cache(maxsize=4096)(Title)

    def translate(self, text: str, scope: Scope) -> Call:
        check_length(text)
        known = (*scope.procedures, *self.knowledge_base.procedures)
        titles = [self._title(one) for one in known if one.title and one not in scope.excluded]
        try:
            instruction = Instruction(text, scope, self.chip, self._lexicon, [t.procedure.title for t in titles])
        except InputError as error:
            raise Refusal(str(error), self._nearest(text, scope)) from None
        objections: dict[str, str] = {}
        for candidates in self._rounds(instruction, titles):
            if call := _only_reading(candidates, objections):
                return call
        raise self._refusal(instruction, objections)

    @cached_property
    def _lexicon(self) -> Lexicon:
        return Lexicon(self.knowledge_base)

    def _rounds(self, instruction: Instruction, titles: list[Title]) -> Iterator[list[_Candidate]]:
        own = [title for title in titles if title.procedure in instruction.scope.procedures]
        others = [title for title in titles if title not in own]
        named = self._by_name(instruction)
        yield _by_title(instruction, own, 1)
        # A lab's "Daily T1 check" goes before `t1`, but a title that only repeats a tool's name does not.
        mentioned = {word for mention in instruction.mentions for word in mention.name}
        yield _by_title(instruction, [title for title in others if title.words - mentioned - FILLER], 1)
        yield named
        yield _by_title(instruction, others, 1)
        yield _by_title(instruction, own, _MOST_OF_TITLE)
        yield self._by_goal(instruction)
        yield _by_title(instruction, others, _MOST_OF_TITLE)

    def _by_name(self, instruction: Instruction) -> list[_Candidate]:
        scores: dict[Profile, float] = {}
        for mention in instruction.mentions:
            role = instruction.roles[mention.place.start]
            if role is Role.REASON:
                continue
            score = len(mention.name) / 10 - role - mention.place.start / 1e4
            score += 0.05 * (mention.profile.names[mention.name] == mention.profile.tool.name)
            scores[mention.profile] = max(score, scores.get(mention.profile, score))
        for named, score in list(scores.items()):
            for other in self._lexicon.profiles.values():
                if other not in scores and named.tool.name in other.tool.name and other.is_variant_of(named):
                    # "Rabi frequency" is a result of `time_rabi` alone.
                    scores[other] = score + (0.5 if _names_result(instruction, other, named) else -0.5)
        return [_Candidate(p.tool.name, partial(read_call, instruction, p), score) for p, score in scores.items()]

    def _by_goal(self, instruction: Instruction) -> list[_Candidate]:
        content = instruction.content(Role.PURPOSE) - LABELS
        named = {mention.profile for mention in instruction.mentions}
        found = []
        for match in self.knowledge_base.rank(instruction.gist) if content - FILLER else ():
            if isinstance(match.entry, Procedure):
                continue
            profile = self._lexicon.profiles[match.entry]
            score = match.similarity + _COMMON_WORDS * profile.overlap(content)
            least = _VERBATIM if instruction.only_acts and len(content) < 4 else _SIMILAR
            if (content - FILLER) & profile.core and score >= least and (len(content) > 1 or least == _SIMILAR):
                read = partial(read_call, instruction, profile, paraphrased=score >= _PARAPHRASE and not named)
                score += _RESULT_NAMED * _names_result(instruction, profile)
                score += _COVERAGE * len(content & profile.core) / len(content)
                score -= _UNASKED_REFINEMENT * (profile.refines and "fine" not in content)
                found.append(_Candidate(profile.tool.name, read, score))
        best = max((candidate.score for candidate in found), default=0)
        return [candidate for candidate in found if candidate.score > best - _FALLBACK]

    def _nearest(self, text: str, scope: Scope) -> list[str]:
        own = [procedure for procedure in scope.procedures if procedure.title]
        matches = self.knowledge_base.rank(text[:400], 5, own)
        return [name_of(match.entry) for match in matches if match.entry not in scope.excluded]

    def _refusal(self, instruction: Instruction, objections: dict[str, str]) -> Refusal:
        similar = self._nearest(instruction.gist, instruction.scope)
        named = [mention.profile.tool.name for mention in instruction.mentions]
        # A title such as "Fully calibrate" resembles much, so its objection is seldom the one that helps.
        tried = sorted(objections, key=lambda name: (name not in named, name not in (*named, *similar[:1])))
        nearest = list(dict.fromkeys((*tried[:1], *similar)))[:3]
        if tried:
            message = f"{tried[0]}: {objections[tried[0]]}"
        else:
            message = f"No experiment or procedure does '{instruction.text.strip()[:80]}'."
            message += "".join(f" Left out: {why}" for why in list(self.knowledge_base.broken.values())[:3])
        return Refusal(f"{message} Nearest: {', '.join(nearest)}." if nearest else message, nearest)


def _by_title(instruction: Instruction, titles: list[Title], least: float) -> list[_Candidate]:
    said = {token.stem for token in instruction.tokens}
    found: dict[frozenset[str], _Candidate] = {}
    for title in titles:
        resemblance = title.resemblance(instruction)
        # What is left out of a title must not be its point, and what is said must be more than filler.
        if resemblance == 1 or (resemblance >= least and title.required - FILLER <= said):
            score = len(title.words & said) - 0.1 * len(title.words - said)
            candidate = _Candidate(title.procedure.title, partial(title.read_call, instruction), score)
            # Of two with the same title, the lab's comes first.
            found.setdefault(title.words | {str(len(title.procedure.variables))}, candidate)
    return list(found.values())


def _names_result(instruction: Instruction, profile: Profile, unlike: Profile | None = None) -> bool:
    results = profile.results - unlike.results if unlike else profile.results
    return any(occurrences(result, instruction.tokens) for result in results)


def _only_reading(candidates: list[_Candidate], objections: dict[str, str]) -> Call | None:
    """The call of the best candidate that can place every word. Why the others cannot goes to `objections`."""
    chosen: tuple[_Candidate, Call] | None = None
    for candidate in sorted(candidates, key=lambda candidate: -candidate.score):
        if chosen and chosen[0].score - candidate.score >= _CLEAR_LEAD:
            break
        try:
            call = candidate.read()
        except InputError as error:
            objections.setdefault(candidate.name, str(error))
            continue
        if chosen:
            names = [chosen[0].name, candidate.name]
            raise Refusal(f"This could mean {names[0]} or {names[1]}. Name the one that you want.", names)
        chosen = candidate, call
    return chosen[1] if chosen else None
