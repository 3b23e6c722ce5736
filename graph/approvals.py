"""Questions to a person, put through LangGraph's `interrupt`, and the policy that says when to ask."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any, Literal, TypeVar

from langgraph.errors import GraphInterrupt
from langgraph.types import interrupt
from pydantic import BaseModel, ConfigDict, ValidationError

from ..store import Change, Store
from ..tools.errors import InputError
from ..tools.experiment import describe

T = TypeVar("T")


class Question(BaseModel):
    id: str
    kind: Literal["plan", "stage", "write", "verdict", "changed"]
    text: str
    steps: list[int] = []
    """The steps whose plots bear on it."""
    changes: list[dict[str, Any]] = []
    arguments: dict[str, Any] = {}
    problem: str = ""
    """Why the last answer could not be taken."""

    def about(self, changes: list[Change]) -> "Question":
        shown = ("target", "name", "old", "new", "unit")
        rows = [
            {name: value for name, value in asdict(change).items() if name in shown} for change in changes
        ]
        return self.model_copy(update={"changes": rows})


class Answer(BaseModel):
    model_config = ConfigDict(extra="forbid")

    decision: Literal["approve", "reject"] = "approve"
    edit: dict[str, Any] = {}
    """Values to approve in place of the proposed ones."""

    @classmethod
    def of(cls, reply: Any) -> "Answer":
        """From "approve", "reject", a yes or no, or {"edit": {name: value}}."""
        if isinstance(reply, str | bool):
            word = str(reply).strip().lower()
            reply = {"decision": _DECISIONS.get(word, word)}
        if not reply:
            raise InputError('An answer is "approve", "reject" or {"edit": {name: value}}.')
        try:
            return cls.model_validate(reply)
        except ValidationError as error:
            raise InputError(f"The answer cannot be read: {describe(error)}") from None


_DECISIONS: dict[str, str] = {
    **dict.fromkeys(("yes", "y", "true"), "approve"),
    **dict.fromkeys(("no", "n", "false"), "reject"),
}


def approved(answer: Answer) -> bool:
    """Reads the answer to a question that has nothing to edit."""
    if answer.edit:
        raise InputError("This question can be approved or rejected, but has nothing to edit.")
    return answer.decision == "approve"


class Dialogue:
    """The questions of one pass through one node.

    LangGraph runs a node again from its start on every resume, and hands out the replies so far by
    position. A node that skips the work it has stored also skips questions, so positions shift. Answers
    are therefore kept in the store by question, and a reply counts only if it came after the question did.
    """

    def __init__(self, store: Store, run: str) -> None:
        self._runs, self._run = store.runs, run
        self._position = 0

    def ask(self, question: Question, read: Callable[[Answer], T]) -> T:
        """What `read` makes of the person's answer. If it raises `InputError`, the person is asked again."""
        asked_at, reply = self._runs.question(self._run, question.id)
        while True:
            if reply is not None:
                try:
                    result = read(answer := Answer.of(reply))
                except InputError as error:
                    question = question.model_copy(update={"problem": str(error)})
                else:
                    self._runs.answer(self._run, question.id, answer.model_dump())
                    return result
            reply = self._next_reply(question)
            if asked_at is None or self._position < asked_at:
                reply = None

    def _next_reply(self, question: Question) -> Any:
        self._position += 1
        try:
            return interrupt(question.model_dump(exclude_defaults=True))
        except GraphInterrupt:
            self._runs.pose(self._run, question.id, self._position)
            raise
