"""Chooses among the readings of one instruction, or says why none will do."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import groupby
from typing import TYPE_CHECKING

from ...tools.errors import InputError
from . import candidates
from .calls import Call, Refusal
from .instruction import Instruction
from .plain import plain_slots
from .profile import Profile, Slot
from .readings import Reading, read

if TYPE_CHECKING:
    from .judge import Judgement

SURE = 0.8
"""The probability from which a reading is accepted. docs/judge.md shows what others would give."""
_CERTAIN = 0.995
"""After such a reading no more are judged, but for those that are named."""
_LIKELY = 0.5
_NEAREST = 3


class Choice:
    def __init__(self, instruction: Instruction, judge: Callable[[Reading], "Judgement"]) -> None:
        self._instruction, self._judge = instruction, judge
        self._readings: dict[Profile, Reading | InputError] = {}
        self._judged: dict[Profile, Judgement] = {}
        self._shortlist: list[Profile] = []

    def plain_call(self) -> Call | None:
        for _, equals in groupby(candidates.spelled_out(self._instruction), key=lambda one: one.rank):
            found: dict[Profile, Call] = {}
            for spelling in equals:
                reading = self._read(spelling.profile)
                if isinstance(reading, Reading) and (slots := plain_slots(reading, spelling)) is not None:
                    found[spelling.profile] = self._call(reading, slots)
            if len(found) > 1:
                raise _ambiguous(found)
            if found:
                return found.popitem()[1]
        return None

    def consider(self, profiles: Sequence[Profile]) -> None:
        self._shortlist = list(dict.fromkeys((*profiles, *self._shortlist)))
        for profile in profiles:
            is_settled = any(one.right > _CERTAIN for one in self._judged.values())
            if profile in self._judged or (is_settled and profile not in self._named):
                continue
            if isinstance(reading := self._read(profile), Reading):
                self._judged[profile] = self._judge(reading)

    def knows_the_subject(self) -> bool:
        """Whether a search by meaning would be a waste of time."""
        is_sure = any(one.right > SURE for one in self._judged.values())
        return is_sure or any(self._meant(profile) > _LIKELY for profile in self._named)

    def judged_call(self) -> Call | None:
        judged = sorted(self._judged.values(), key=lambda one: -one.right)
        own = self._instruction.scope.procedures
        judged = [one for one in judged if one.reading.profile.entry in own and one.right > SURE] or judged
        if not judged or judged[0].right <= SURE:
            return None
        # At most one reading is right, so each counts against the others.
        odds = [one.right / (1 - one.right + 1e-6) for one in judged]
        if odds[0] / (1 + sum(odds)) > SURE:
            return self._call(judged[0].reading, judged[0].slots)
        if judged[1:] and judged[1].right > _LIKELY:
            raise _ambiguous(one.reading.profile for one in judged[:2])
        return None

    def refusal(self, broken_files: Sequence[str]) -> Refusal:
        message, unbound = f"No experiment or procedure does '{self._instruction.text.strip()[:80]}'.", ""
        likely = [one for one in self._shortlist if one in self._named or self._meant(one) > _LIKELY]
        likely.sort(key=lambda profile: -self._meant(profile))
        for profile in likely[:1]:
            cause = self._judged[profile].objection() if profile in self._judged else self._read(profile)
            message, unbound = f"{profile.name}: {cause}", getattr(cause, "unbound", "")
        if not self._instruction.mentions:
            message += "".join(f" Left out: {why}" for why in broken_files[:_NEAREST])
        return refusal(message, (*likely[:1], *self._shortlist), unbound)

    @cached_property
    def _named(self) -> list[Profile]:
        return [one for one in candidates.by_name(self._instruction) if one.has_a_telling_name]

    def _meant(self, profile: Profile) -> float:
        """One that could not be read has no judgement, and goes by how it was found."""
        if profile in self._judged:
            return self._judged[profile].meant
        return SURE if profile in (*self._named, *self._shortlist[:1]) else 0

    def _read(self, profile: Profile) -> Reading | InputError:
        if profile not in self._readings:
            try:
                self._readings[profile] = read(self._instruction, profile)
            except InputError as error:
                self._readings[profile] = error
        return self._readings[profile]

    def _call(self, reading: Reading, slots: Sequence[Slot | None]) -> Call:
        try:
            return reading.call(slots)
        except InputError as error:
            nearest = (reading.profile, *candidates.by_words(self._instruction))
            raise refusal(f"{reading.profile.name}: {error}", nearest) from None


def refusal(message: str, profiles: Iterable[Profile], unbound: str = "") -> Refusal:
    nearest = list(dict.fromkeys(profile.name for profile in profiles))[:_NEAREST]
    return Refusal(f"{message} Nearest: {', '.join(nearest)}." if nearest else message, nearest, unbound)


def _ambiguous(profiles: Iterable[Profile]) -> Refusal:
    names = [profile.name for profile in profiles]
    return Refusal(f"This could mean {names[0]} or {names[1]}. Name the one that you want.", names)
