"""An eval's figures as a table."""

from typing import TYPE_CHECKING

from . import text
from .options import Options

if TYPE_CHECKING:
    from ..evals.scores import Figure, Scores


def show(options: Options, scores: "Scores") -> None:
    def for_people() -> None:
        caveats = list(dict.fromkeys(figure.caveat for figure in scores.figures if figure.caveat))
        rows = (
            (
                figure.suite,
                figure.name,
                _number(figure, figure.value),
                " to ".join(_number(figure, end) for end in figure.interval or ()),
                str(figure.samples),
                figure.peer + (f" [{caveats.index(figure.caveat) + 1}]" if figure.caveat else ""),
            )
            for figure in scores.figures
        )
        header = ("suite", "figure", "value", "95% interval", "n", "k-agents")
        used = [column for column in zip(header, *rows, strict=True) if any(column[1:])]
        text.table([column[0] for column in used], zip(*(column[1:] for column in used), strict=True))
        for number, caveat in enumerate(caveats, 1):
            text.say(f"[{number}] Not like for like: {caveat}")

    options.print(scores.to_json(), for_people)


def _number(figure: "Figure", value: float | None) -> str:
    if value is None:
        return "unknown"
    return f"{value:.1%}" if figure.percent else f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}"
