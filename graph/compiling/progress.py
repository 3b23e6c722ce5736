"""A run's events as the plain JSON that `stream_mode="custom"` carries, also through a server."""

from dataclasses import asdict
from typing import Any

from ..events import Event, RunEnded, RunStarted, StageStarted, StepFinished


def progress(event: Event) -> dict[str, Any]:
    match event:
        case RunStarted(run, device, plan):
            return {"event": "run_started", "run": run, "device": device, "title": plan.request or plan.title}
        case StageStarted(run, stage, attempts):
            where = {"stage": stage.path, "instruction": stage.instruction}
            return {"event": "stage_started", "run": run, **where, "attempts": attempts}
        case StepFinished(run, step, changes):
            where = {"step": step.number, "stage": step.path, "target": step.target}
            changed = [asdict(change) for change in changes]
            return {"event": "step_finished", "run": run, **where, **step.to_json(), "changes": changed}
        case RunEnded(run):
            return {"event": "run_ended", "run": run.id, "status": run.status, "summary": run.outcome.summary}
