"""A stage that asks the adviser for a search's next point."""

from ..store import Verdict
from ..tools.errors import InputError
from ..tools.results import Value
from ..tools.search import Observation, Point, Search
from ..tools.units import show
from .acquiring import Attempt, arguments_of, record_without_data, refuse
from .advice import check_point
from .execution import Execution
from .inspection import values_json
from .judging import units_of, with_updates


def advise(execution: Execution, attempts: list[Attempt]) -> None:
    parameters = execution.lab.parameters
    for attempt in attempts:
        execution.poll()
        try:
            search = attempt.prepare(execution, parameters)
            assert isinstance(search, Search)
            execution.lab.guard.check_arguments(search)
        except InputError as error:
            refuse(execution, attempt, "refused", str(error))
            continue
        history = _history(execution, search, attempt)
        verdict = _verdict(execution, search, history)
        step = attempt.step("advice", arguments_of(search))
        record_without_data(execution, step, verdict, search.plot(history).model_dump_json())
        execution.afford_models()


def _history(execution: Execution, search: Search, attempt: Attempt) -> list[Observation]:
    steps = execution.lab.store.steps.of_targets(execution.run, [search.target.key], attempt.number - 1)
    history, advised = [], {}
    for step in steps:
        values = {name: Value(**value) for name, value in step.values.items()}
        if step.experiment == search.name:
            advised = {name: values[name].value for name in search.region() if name in values}
        elif step.experiment in search.observes:
            # A refused step has no record of the point that it was given. It counts, or it would come again.
            arguments = step.arguments if step.kind == "experiment" else advised | step.arguments
            history.append(Observation(step.experiment, arguments, step.success, step.diagnosis, values))
    return history


def _verdict(execution: Execution, search: Search, history: list[Observation]) -> Verdict:
    point = None if search.exhausted(history) else execution.lab.roles.adviser.advise(search, history)
    if point is not None:
        try:
            check_point(search, point, history)
        except InputError as error:
            return Verdict(False, "unsafe_point", f"The adviser's point was refused: {error}")
        return _giving(execution, search, point, "Measure next", searching=True)
    if best := search.best(history):
        verdict = _giving(execution, search, best, "The best verified point is", searching=False)
        return with_updates(execution, search, verdict, search.update(history))
    tried = (
        "; ".join(f"{_describe(search, seen.arguments)}: {seen.diagnosis}" for seen in history) or "nothing"
    )
    return Verdict(
        False, "no_usable_point", f"The search found no usable point. It tried {tried}.", final=True
    )


def _giving(execution: Execution, search: Search, point: Point, lead: str, *, searching: bool) -> Verdict:
    values = {name: Value(number) for name, number in (point | {"searching": float(searching)}).items()}
    reason = f"{lead} {_describe(search, point)}."
    return Verdict(True, "ok", reason, values_json(values), units_of(search, execution.lab.units))


def _describe(search: Search, point: Point) -> str:
    names = [name for name in search.region() if name in point]
    return ", ".join(f"{name} {show(point[name], search.outputs[name].unit, 5)}" for name in names)
