"""The translator that needs no language model: it chooses whom an instruction is for."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial

from ...knowledge_base import KnowledgeBase
from ...knowledge_base.catalogue import name_of
from ...tools.chip import Chip
from ...tools.errors import InputError
from .calls import Call, Refusal, Scope
from .clauses import Role
from .english import FILLER
from .goals import CLEAR_LEAD, eligible, match_goal, match_verbatim
from .instruction import Instruction
from .lexicon import Lexicon
from .procedure_calls import Title, titles_of
from .profile import Profile
from .tool_calls import read_call
from .validation import check_length


@dataclass(frozen=True)
class _Candidate:
    name: str
    read: Callable[[], Call]
    score: float
    lead: float = 0.02
    """Another reading that scores within this of it makes the choice a guess."""


class EmbeddedTranslator:
    """Tries titles, then tools' names, then goals, so that the embeddings are loaded only for the last."""

    def __init__(self, knowledge_base: KnowledgeBase, chip: Chip) -> None:
        self.knowledge_base = knowledge_base
        self.chip = chip
        self._titles_of = lru_cache(maxsize=4096)(titles_of)

    def translate(self, text: str, scope: Scope) -> Call:
        check_length(text)
        known = (*scope.procedures, *self.knowledge_base.procedures)
        usable = [one for one in known if one.title and one not in scope.excluded]
        titles = [title for one in usable for title in self._titles_of(one)]
        try:
            instruction = Instruction(text, scope, self.chip, self._lexicon, [one.title for one in usable])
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
        others = [title for title in titles if title.procedure not in instruction.scope.procedures]
        named = self._by_name(instruction)
        yield _by_title(instruction, own, Title.is_said)
        # A lab's "Daily T1 check" goes before `t1`, but a title that only repeats a tool's name does not.
        mentioned = {word for mention in instruction.mentions for word in mention.name}
        yield _by_title(
            instruction, [title for title in others if title.words - mentioned - FILLER], Title.is_said
        )
        yield named
        yield _by_title(instruction, others, Title.is_said)
        yield _by_title(instruction, own, Title.is_nearly_said)
        yield _by_title(instruction, titles, Title.is_reworded)
        yield [_for_tool(instruction, profile, 0) for profile in match_verbatim(instruction)]
        # Words that kept a named tool or procedure from being chosen must not be waved through for another.
        is_named = any(title.required - FILLER and title.is_said(instruction) for title in titles)
        # Most refusals name their tool, and need not wait for Chroma to learn that no other would do.
        if not instruction.mentions or any(_can_read(instruction, one) for one in eligible(instruction)):
            yield self._by_goal(instruction, strict=is_named or bool(instruction.mentions))
        yield _by_title(instruction, others, Title.is_nearly_said)

    def _by_name(self, instruction: Instruction) -> list[_Candidate]:
        scores: dict[Profile, float] = {}
        for mention in instruction.mentions:
            role = instruction.roles[mention.place.start]
            if role is Role.REASON:
                continue
            score = len(mention.name) / 10 - role - mention.place.start / 1e4
            score += 0.05 * (mention.profile.names[mention.name] == mention.profile.tool.name)
            scores[mention.profile] = max(score, scores.get(mention.profile, score))
        content = instruction.content(Role.PURPOSE)
        for named, score in list(scores.items()):
            for other in self._lexicon.profiles.values():
                if other not in scores and other.is_variant_of(named):
                    # "Rabi frequency" is a result of `time_rabi` alone.
                    is_asked_for = instruction.says_any(other.results - named.results)
                    is_asked_for |= other.overlap(content) == 1 > named.overlap(content)
                    is_asked_for |= other.refines and "fine" in instruction.content(Role.COMMAND)
                    # Arguments can choose `time_rabi`, but not a tool whose name says two things more.
                    if is_asked_for or other.tool.name.count("_") == named.tool.name.count("_") + 1:
                        scores[other] = score + (0.5 if is_asked_for else -0.5)
        return [_for_tool(instruction, profile, score) for profile, score in scores.items()]

    def _by_goal(self, instruction: Instruction, strict: bool) -> list[_Candidate]:
        return [
            _Candidate(
                goal.profile.tool.name,
                partial(read_call, instruction, goal.profile, paraphrased=goal.is_paraphrase and not strict),
                goal.score,
                CLEAR_LEAD,
            )
            for goal in match_goal(instruction, self.knowledge_base)
        ]

    def _nearest(self, text: str, scope: Scope) -> list[str]:
        if names := self._lexicon.nearest_by_words(text[:400]):
            return names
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
        if not named:
            message += "".join(f" Left out: {why}" for why in list(self.knowledge_base.broken.values())[:3])
        return Refusal(f"{message} Nearest: {', '.join(nearest)}." if nearest else message, nearest)


def _for_tool(instruction: Instruction, profile: Profile, score: float) -> _Candidate:
    return _Candidate(profile.tool.name, partial(read_call, instruction, profile), score)


def _can_read(instruction: Instruction, profile: Profile) -> bool:
    try:
        read_call(instruction, profile)
    except InputError:
        return False
    return True


def _by_title(
    instruction: Instruction, titles: list[Title], test: Callable[[Title, Instruction], bool]
) -> list[_Candidate]:
    said = {token.stem for token in instruction.tokens}
    found: dict[frozenset[str], _Candidate] = {}
    for title in titles:
        if test(title, instruction):
            score = len(title.words & said) - 0.1 * len(title.words - said)
            candidate = _Candidate(title.procedure.title, partial(title.read_call, instruction), score)
            # Of two with the same title, the lab's comes first.
            found.setdefault(title.words | {str(len(title.procedure.variables))}, candidate)
    return list(found.values())


def _only_reading(candidates: list[_Candidate], objections: dict[str, str]) -> Call | None:
    """The call of the best candidate that can place every word. The others add to `objections`."""
    chosen: tuple[_Candidate, Call] | None = None
    for candidate in sorted(candidates, key=lambda candidate: -candidate.score):
        if chosen and chosen[0].score - candidate.score >= chosen[0].lead:
            break
        try:
            call = candidate.read()
        except InputError as error:
            objections.setdefault(candidate.name, str(error))
            continue
        if chosen and chosen[1] != call:
            names = [chosen[0].name, candidate.name]
            raise Refusal(f"This could mean {names[0]} or {names[1]}. Name the one that you want.", names)
        chosen = candidate, call
    return chosen[1] if chosen else None
