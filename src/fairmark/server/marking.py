"""The Marking page's calls on one question, which both servers answer.

What each takes and gives is the signature of its function.
"""

from fairmark.server.json_calls import Call
from fairmark.services.marking import marking_queue, page_state, regrades, save_marks

QUESTION_CALLS: dict[str, Call] = {
    "marking/views": marking_queue.answer_views,
    "marking/state": page_state.changed_state,
    "marking/mark": save_marks.change_marks,
    "marking/item": save_marks.change_item,
    "marking/direction": save_marks.change_direction,
    "marking/reply": regrades.reply,
    "marking/history": page_state.mark_history,
}
