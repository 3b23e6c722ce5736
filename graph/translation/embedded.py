"""The translator that needs no language model."""

from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from ...knowledge_base import KnowledgeBase
from ...tools.chip import Chip
from ...tools.errors import InputError
from . import candidates
from .calls import Call, Scope
from .choice import Choice, refusal
from .instruction import Instruction
from .lexicon import Lexicon
from .titles import Title
from .validation import check_length

if TYPE_CHECKING:
    from .judge import Judge


class EmbeddedTranslator:
    """Loads the judge only if an instruction is not plain, and Chroma only if its words lead nowhere."""

    def __init__(self, knowledge_base: KnowledgeBase, chip: Chip) -> None:
        self.knowledge_base = knowledge_base
        self.chip = chip
        self._title_of = lru_cache(maxsize=4096)(Title)

    def translate(self, text: str, scope: Scope) -> Call:
        check_length(text)
        instruction = self.instruction(text, scope)
        choice = Choice(instruction, lambda reading: self._judge.judge(reading))
        if call := choice.plain_call():
            return call
        choice.consider(candidates.by_words(instruction))
        if not choice.knows_the_subject():
            choice.consider(candidates.by_meaning(instruction, self.knowledge_base))
        if call := choice.judged_call():
            return call
        raise choice.refusal(list(self.knowledge_base.broken.values()))

    def instruction(self, text: str, scope: Scope) -> Instruction:
        titles: dict[tuple[frozenset[str], int], Title] = {}
        for procedure in (*scope.procedures, *self.knowledge_base.procedures):
            if procedure.title and procedure not in scope.excluded:
                # Of two with the same title, the file's goes before the lab's, and that before the shipped.
                title = self._title_of(procedure)
                titles.setdefault((title.words, len(procedure.variables)), title)
        enclosing = [self._title_of(procedure) for procedure in scope.excluded if procedure.title]
        blank = Instruction(text, scope, self.chip, self._lexicon, list(titles.values()), enclosing)
        try:
            return blank.reworded(text)
        except InputError as error:
            words = " ".join(filter(str.isidentifier, text.split()))
            raise refusal(str(error), candidates.by_words(blank.reworded(words))) from None

    @cached_property
    def _judge(self) -> "Judge":
        from .judge import Judge

        return Judge(self.knowledge_base.embedder)

    @cached_property
    def _lexicon(self) -> Lexicon:
        return Lexicon(self.knowledge_base)
