"""The ways in which the course server learns who is calling. Each is a `SignIn`."""

from fairmark.model.course_messages import Person
from fairmark.model.errors import FairmarkError
from fairmark.server.course.handlers import BaseHandler, Refusal

_HUB_CACHE_SECONDS = 10  # for so long a token outlives its removal from the hub or from a group


async def by_link(handler: BaseHandler) -> Person | None:
    if not handler.token:
        return None
    return await handler.in_thread(handler.served.holder_of, handler.token)


class ByHub:
    """Asks JupyterHub whose token it is. Their role is that of nbgrader's groups."""

    def __init__(self, course_id: str) -> None:
        if not course_id:
            raise FairmarkError("On a hub, set c.CourseDirectory.course_id. It names the groups.")
        try:
            from jupyterhub.services.auth import HubAuth
        except ImportError as error:
            raise FairmarkError("On a hub, install `fairmark[hub]`.") from error
        self._hub = HubAuth(cache_max_age=_HUB_CACHE_SECONDS)
        self._students, self._markers = f"nbgrader-{course_id}", f"formgrade-{course_id}"

    async def __call__(self, handler: BaseHandler) -> Person | None:
        user = handler.token and await self._hub.user_for_token(handler.token, sync=False)
        if not user or user["kind"] != "user":
            return None
        if not self._hub.check_scopes(self._hub.access_scopes, user):
            raise Refusal(
                403, "Your hub token lacks access:services. Tell the hub's administrator."
            )
        if self._markers in user.get("groups", ()):
            return Person(user["name"], "marker")
        if self._students in user.get("groups", ()):
            return await handler.in_thread(handler.served.student_named, user["name"])
        raise Refusal(403, f"You are not in the hub's group {self._students}. Ask your instructor.")
