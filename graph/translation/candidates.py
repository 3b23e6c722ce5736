"""Finds the tools and procedures that an instruction may be for."""

import heapq

from ...knowledge_base import KnowledgeBase
from ...knowledge_base.catalogue import is_shipped
from .english import FILLER, MEASURING
from .instruction import Instruction
from .plain import Spelling
from .profile import Profile
from .titles import Title
from .tokens import phrase

_BY_WORDS, _TITLES_BY_WORDS, _BY_MEANING = 5, 2, 8
"""How many are shortlisted in each way. Each takes the judge about a millisecond."""


def spelled_out(instruction: Instruction) -> list[Spelling]:
    """Those whose title, name or own phrasing is there in full, in the order in which they count."""
    said, lexicon, verbs = instruction.stems, instruction.lexicon, tuple(MEASURING)
    named = list(dict.fromkeys(mention.profile for mention in instruction.mentions))
    mentioned = {word for mention in instruction.mentions for word in mention.name}
    found = [Spelling(profile, (2, 0), verbs) for profile in named]
    for title in instruction.titles:
        if words := title.said_in(said):
            # A lab's "Daily T1 check" goes before `t1`, but a title that only repeats a tool's name does not.
            is_own = title.procedure in instruction.scope.procedures
            kind = 0 if is_own else 1 if words - mentioned - FILLER else 3
            whole = phrase(title.name)
            found.append(Spelling(title, (kind, len(words - said)), (*whole, *words.difference(whole))))
    everything = {token.stem for token in instruction.tokens}
    for profile in lexicon.using(said):
        for text, words in zip(profile.goals, profile.wordings, strict=True):
            # With one word of substance, as in "where is the resonator", the little ones count too.
            is_whole = len(words) > 1 or all(word in everything for word in phrase(text))
            if is_whole and words <= said | {"qubit"}:
                found.append(Spelling(profile, (4, -len(words)), phrasing=phrase(text)))
    for profile in named if len(instruction.mentions) == 1 else ():
        # The arguments can decide: "Rabi from 0 to 200 ns" suits only the variant that sweeps a time.
        variants = filter(profile.has_variant, lexicon.using(profile.wordings[0]))
        found += (Spelling(variant, (5, 0), (*verbs, *profile.wordings[0])) for variant in variants)
    return sorted(found, key=lambda one: one.rank)


def by_name(instruction: Instruction) -> list[Profile]:
    titles = [title for title in instruction.titles if title.said_in(instruction.stems)]
    return list(dict.fromkeys((*(mention.profile for mention in instruction.mentions), *titles)))


def by_words(instruction: Instruction) -> list[Profile]:
    """The named ones, and those that share its rarest words. Embeddings alone hardly tell T1 from T2."""
    if _spells_a_labs_title(instruction):
        return by_name(instruction)
    said, lexicon = instruction.stems, instruction.lexicon

    def shared(profile: Profile) -> float:
        return sum(
            lexicon.rarity(word) * (0.5 + profile.usage.get(word, 0)) for word in said & profile.topics
        )

    tools = heapq.nlargest(_BY_WORDS, lexicon.using(said), key=shared)
    titles = heapq.nlargest(_TITLES_BY_WORDS, filter(shared, instruction.titles), key=shared)
    others = sorted((*tools, *titles, *by_name(instruction)), key=shared, reverse=True)
    return list(dict.fromkeys((*(mention.profile for mention in instruction.mentions), *others)))


def by_meaning(instruction: Instruction, knowledge_base: KnowledgeBase) -> list[Profile]:
    if _spells_a_labs_title(instruction):
        return []
    profiles = {**instruction.lexicon.profiles, **{title.procedure: title for title in instruction.titles}}
    own = [procedure for procedure in instruction.scope.procedures if procedure in profiles]
    matches = knowledge_base.rank(instruction.gist, _BY_MEANING, own)
    return [profiles[match.entry] for match in matches if match.entry in profiles]


def _spells_a_labs_title(instruction: Instruction) -> bool:
    """Then no tool may take its place by mere resemblance, as `t1` might for a "decay study"."""

    def is_spelled(title: Title) -> bool:
        return len(title.words) > 1 and title.words <= instruction.stems and not is_shipped(title.procedure)

    return any(map(is_spelled, (*instruction.titles, *instruction.enclosing)))
