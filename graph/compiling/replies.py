"""Keeps one reply of a person's from answering a second question.

LangGraph stores the value of `Command(resume=...)` with the outermost graph's checkpoint, and offers it again
to whoever goes on from there with no input. If the run has come to its next question within the same
outermost node, an earlier "approve" would then pass for the answer. No public call takes the value back.
"""

from langgraph._internal._constants import CONFIG_KEY_CHECKPOINTER, NULL_TASK_ID, RESUME
from langgraph.config import get_config


def prepare_for_reply() -> bool:
    """Forget the thread's last reply. Says whether there is a thread on which a new one can come."""
    given = get_config().get("configurable", {})
    if not (checkpointer := given.get(CONFIG_KEY_CHECKPOINTER)):
        return False
    outermost = {"checkpoint_ns": "", "checkpoint_id": given["checkpoint_map"][""]}
    checkpointer.put_writes({"configurable": given | outermost}, [(RESUME, None)], NULL_TASK_ID)
    return True
