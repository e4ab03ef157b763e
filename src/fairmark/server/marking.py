"""The Marking page's calls on one question, which both servers answer.

What each takes and gives is the signature of its function.
"""

from fairmark.server.json_calls import Call
from fairmark.services.marking import changes, marking_queue, regrades, state

QUESTION_CALLS: dict[str, Call] = {
    "marking/views": marking_queue.answer_views,
    "marking/state": state.changed_state,
    "marking/mark": changes.change_marks,
    "marking/item": changes.change_item,
    "marking/direction": changes.change_direction,
    "marking/reply": regrades.reply,
    "marking/history": state.mark_history,
}
