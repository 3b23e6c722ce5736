"""Lays out what goes back: retries, loops, jumps and "repeat"."""

import re
from dataclasses import replace

from ...tools.errors import InputError
from ..plan import FAILED
from .destinations import Position, destination
from .drafts import RETRIES
from .gist import Gist
from .layout import Action, Layout
from .mentions import named, naming_words
from .retries import only_counts, set_retries
from .rules import branch
from .statements import Again, Bound, Do, Goto, If, Loop, Repeatable, Retry, Statement, To, walk
from .steps import Steps
from .writer import OtherCase, Writer

_COPIED = ("instruction", "retries", "approval", "stores", "variables", "heading")


def write_retry(writer: Writer, retry: Retry, position: Position) -> None:
    layout, rule, anchor = writer.layout, writer.context.rule, writer.context.anchor
    if retry.until:
        _go_back(writer, layout.subjects(retry.subject, retry.sentence)[0].draft.label, retry, position)
    elif rule and anchor and not (_acted_since(layout, anchor) and only_counts(retry, rule)):
        action = layout.subjects(retry.subject, 0)[0] if naming_words(retry.subject) else anchor
        if writer.context.after_failure and action is anchor and anchor.draft.retries is None:
            anchor.draft.retries = 0
        bound = replace(retry.bound or Bound(RETRIES), exact=False)
        _go_back(writer, action.draft.label, replace(retry, bound=bound), position)
    elif layout.is_about_every_step(retry.subject):
        writer.general.append(retry)
    else:
        subjects = layout.subjects(retry.subject, retry.sentence)
        set_retries(retry, subjects)
        writer.other_case = writer.other_case or OtherCase(None, tuple(subjects))


def _acted_since(layout: Layout, anchor: Action) -> bool:
    return layout.actions[-1] is not anchor and bool(layout.actions[-1].draft.instruction)


def write_loop(writer: Writer, loop: Loop, position: Position) -> None:
    layout = writer.layout
    if not (loop.until or loop.bound):
        raise InputError(f"'{loop.words}' needs a count or an 'until'.")
    start, test, end = layout.label(), layout.label(), layout.label()
    _skip_if_met(writer, loop, end, position)
    layout.add(start)
    writer.block(loop.body, replace(position, onward=test, loop_end=end), rule=None, anchor=None)
    layout.line = loop.line
    layout.add(test)
    _go_back(writer, start, loop, position)
    if (
        not loop.until
        and loop.bound
        and any(isinstance(s, Goto) and s.phrase.kind == "break" for s in walk(loop.body))
    ):
        writer.ran_out = layout.add(to=FAILED)  # it is left early once its aim is met
    layout.ends_on_count = False
    layout.add(end)


def write_goto(writer: Writer, goto: Goto, position: Position) -> None:
    layout, rule = writer.layout, writer.context.rule
    if goto.anyway:
        here = layout.label()
        for subject in layout.subjects(goto.subject, goto.sentence):
            layout.after_failure(subject, here if subject is layout.actions[-1] else subject.onward)
        layout.add(here)
    to = destination(goto, position, writer.steps, layout.step, rule.test if rule else None)
    _go_back(writer, to, goto, position)


def write_again(writer: Writer, again: Again, position: Position) -> None:
    layout, context = writer.layout, writer.context
    parts = again.phrase.parts
    is_ahead = "first" in parts and not parts["through"] and int(parts["first"]) > layout.step
    if is_ahead and context.rule and not (again.bound or again.until or again.changes):  # "if ..., do step 4"
        layout.jump(writer.steps.start(int(parts["first"])), words=again.words)
        return
    start, actions = _repeated(again, layout, writer.steps, context.anchor)
    loop = Loop(
        line=again.line,
        words=again.words,
        bound=again.bound,
        until=again.until,
        tests_first=again.tests_first,
    )
    is_loop = again.bound or again.until
    if not actions:  # "Repeat a Ramsey until ...", with none before it
        loop.body = [Do(line=again.line, words=f"{again.name} {again.changes}".strip())]
        writer.block([loop] if is_loop else loop.body, position)
        return
    if all(f"{again.changes} " in f"{action.draft.instruction} ".replace(",", " ") for action in actions):
        again = replace(again, changes="")  # "repeat the Ramsey on Q1", which was on Q1
    is_latest = layout.actions[-1] in actions or context.anchor in actions
    leads_here = is_latest or again.until or context.after_failure or (context.rule and not again.name)
    may_repeat = (
        again.bound and not again.bound.exact and not (again.until or context.rule or parts or again.changes)
    )
    if may_repeat and not _has_aim(writer, start):  # "It may be repeated up to 3 times", for no other reason
        set_retries(Retry(line=again.line, bound=again.bound), actions)
        return
    if leads_here and not again.changes:
        _go_back(writer, start, _bounded(again, conditional=context.rule is not None), position)
        return
    end = layout.label()
    _skip_if_met(writer, again, end, position)
    start = _copy(writer, again, actions, position)
    if context.after_failure and not again.until:
        layout.actions[-1].draft.retries = again.bound.further(default_counts_all=True) if again.bound else 0
    elif is_loop:
        _go_back(
            writer, start, replace(loop, bound=loop.bound and replace(loop.bound, counts="all")), position
        )
    layout.add(end)


def _skip_if_met(writer: Writer, loop: Repeatable, end: str, position: Position) -> None:
    if loop.tests_first and loop.until and not loop.until.verdict and writer.layout.actions:
        branch(writer, If(line=loop.line, test=loop.until), [To(line=loop.line, label=end)], position, [])


def _go_back(writer: Writer, start: str, loop: Repeatable, position: Position) -> None:
    """The end of a loop. If its bound runs out before its aim is met, it fails."""
    counts_all = isinstance(loop, Loop) or (
        isinstance(loop, Again) and bool(loop.until or Gist(loop.words).match("run (procedure|all|above)"))
    )
    times = loop.bound.further(default_counts_all=counts_all) if loop.bound else None
    if loop.until:
        _until(writer, start, loop, times, position)
        return
    writer.layout.jump(start, times, loop.words)
    if loop.bound and not loop.bound.exact and writer.is_last and _has_aim(writer, start):
        writer.ran_out = writer.layout.add(to=FAILED)


def _has_aim(writer: Writer, start: str) -> bool:
    """Whether a jump goes back to put something right, so that its count runs out only if that failed."""
    if rule := writer.context.rule:  # rules about a failure see to their own end
        test = rule.test
        return bool(test.condition and not writer.context.after_failure) and test.news != "good"
    looped = writer.layout.since(start)
    inside = {draft.label for draft in looped}
    ways_out = {draft.on_success for draft in looped if draft.words and not draft.instruction} - inside
    return bool(ways_out - {"", FAILED})


def _until(writer: Writer, start: str, loop: Repeatable, times: int | None, position: Position) -> None:
    assert loop.until
    layout, test = writer.layout, loop.until.opposite()
    subjects = layout.subjects(test.subject, 0)[-1:] if test.verdict else []
    if test.verdict == "failure" and times is not None:
        draft = subjects[0].draft
        if not test.condition and [d for d in layout.since(start) if d.instruction] == [draft]:
            draft.retries = times
            writer.other_case = OtherCase(None, tuple(subjects))
            return
        draft.retries = draft.retries or 0
    ran_out = layout.label()
    body: list[Statement] = [To(line=loop.line, label=start, times=times), To(line=loop.line, label=ran_out)]
    branch(writer, If(line=loop.line, words=loop.words, test=test), body, position, subjects)
    writer.ran_out = layout.aside(FAILED, ran_out)
    writer.other_case = OtherCase(writer.ran_out)


def _copy(writer: Writer, again: Again, actions: list[Action], position: Position) -> str:
    """Run earlier actions once more from here. Gives the label of the first."""
    start = writer.layout.add().label
    for action in dict.fromkeys(actions):
        if action.conditional and len(actions) > 1:
            raise InputError(f"'{again.words}' covers a conditional step. Write the steps out again.")
        same = {name: getattr(action.draft, name) for name in _COPIED}
        writer.act(position, 0, start, words=again.words, changes=again.changes, **same)
    return start


def _repeated(again: Again, layout: Layout, steps: Steps, anchor: Action | None) -> tuple[str, list[Action]]:
    """The label at which the repeated part starts, and its actions. None if it names a new action."""
    parts, done = again.phrase.parts, layout.actions
    if naming_words(again.name):
        names = [name for name in re.split(r",? and |, ", again.name) if naming_words(name)]
        each = [named(name, done, lambda action: action.draft.instruction)[-1:] for name in names]
        actions = [action for (action,) in each] if all(each) else []
        if actions[1:] and actions != done[-len(actions) :]:
            actions = []  # going back would also repeat what lies between them
        return actions[0].draft.label if actions else "", actions
    if not done:
        raise InputError(f"'{again.words}' has no step before it. Indent the steps that it covers.")
    if "above" in parts:
        return steps.FIRST, list(done)
    if "first" in parts:
        first, last = steps.span_of(parts)
    elif "previous" in parts:
        first, last = steps.before(layout.step, int(parts.get("count", "1"))), steps.before(layout.step)
    else:
        actions = [action for action in done if action.start == (anchor or done[-1]).start]
        actions = done[-2:] if "both" in parts else actions
        return actions[0].draft.label, actions
    actions = [action for action in done if first <= action.draft.step <= last]
    if last > layout.step or not actions:
        raise InputError(f"Put '{again.words}' after the steps that it repeats.")
    return steps.start(first), actions


def _bounded(again: Again, *, conditional: bool) -> Again:
    """With no count it means once more. Only "if ..., repeat" goes on for as long as its condition holds."""
    loops = again.until or (conditional and re.match("keep|repeat|loop|iter|go back", again.words, re.I))
    return again if again.bound or loops else replace(again, bound=Bound(1, exact=True, counts="further"))
