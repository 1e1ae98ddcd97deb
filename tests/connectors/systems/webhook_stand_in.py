"""A plain webhook, and a Teams workflow's. The address is the only credential of each."""

import re

from tests.connectors.systems.stand_in import Response, StandIn


class Hook(StandIn):
    """Like many, it is set off by a request of any kind, and repeats the address in its refusals."""

    def __init__(self):
        super().__init__()
        self.posts = []

    @property
    def address(self):
        return f"{self.url}/triggers/manual/paths/invoke?sp=%2Ftriggers%2Fmanual%2Frun&sig={self.token}"

    def is_signed_in(self, request):
        return request.query == {"sp": "/triggers/manual/run", "sig": self.token}

    def expired(self):
        said = f"The signature {self.requests[-1].query.get('sig')} is not valid."
        return Response(401, {"error": {"code": "AuthorizationFailed", "message": said}})

    def is_write(self, request):
        return True

    def handle(self, request):
        self.posts.append(request.json if request.body else {})
        return Response(200, "ok")


class Workflow(Hook):
    """It answers 202 before the flow runs, so a card that cannot be posted is lost in silence."""

    def handle(self, request):
        if request.method != "POST":
            return Response(400, {"error": {"code": "TriggerRequestMethodNotValid", "message": "Expected POST."}})
        for attachment in request.json.get("attachments", ()) if len(request.body) <= 28_000 else ():
            if attachment["contentType"] == "application/vnd.microsoft.card.adaptive":
                self.posts.append("\n".join(map(_as_shown, attachment["content"]["body"])))
        return Response(202)


def _as_shown(block):
    if block["type"] == "TextBlock":
        return _with_dates(re.sub(r"\[(.*?)\]\(.*?\)|\*\*(.*?)\*\*", r"\1\2", block["text"]))
    return "".join(_with_dates(run["text"]) for run in block["inlines"]).strip("\N{NO-BREAK SPACE}")


def _with_dates(text):
    return re.sub(r"\{\{(?:DATE|TIME)\(.*?\)\}\}", "a date", text)
