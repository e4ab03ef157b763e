"""A student's calls about regrades. Each returns their marks, with any requests."""

from fairmark.model.course_messages import Named
from fairmark.model.marking import MarkToQuery, RegradeWanted
from fairmark.services.marking import regrades
from fairmark.services.serving.releases import published
from fairmark.services.serving.served_course import Caller


def listed(caller: Caller, request: Named) -> list[MarkToQuery]:
    course = caller.course()
    published(course, request.name)
    return regrades.marks_to_query(course, caller.served.gradebook, request.name, caller.who)


def ask(caller: Caller, request: RegradeWanted) -> list[MarkToQuery]:
    course = caller.course()
    published(course, request.name)
    regrades.ask(course, caller.served.gradebook, caller.who, request, caller.arrived)
    return listed(caller, request)
