"""Discord's error answers."""

KNOWN = {
    10003: (404, "Unknown Channel"),
    10004: (404, "Unknown Guild"),
    10007: (404, "Unknown Member"),
    10008: (404, "Unknown Message"),
    10013: (404, "Unknown User"),
    10015: (404, "Unknown Webhook"),
    10062: (404, "Unknown interaction"),
    40003: (400, "You are opening direct messages too fast"),
    40005: (413, "Request entity too large"),
    40060: (400, "Interaction has already been acknowledged."),
    40094: (400, "This interaction has hit the maximum number of follow up messages"),
    50001: (403, "Missing Access"),
    50006: (400, "Cannot send an empty message"),
    50007: (403, "Cannot send messages to this user"),
    50013: (403, "Missing Permissions"),
    50024: (400, "Cannot execute action on this channel type"),
    50027: (401, "Invalid Webhook Token"),
    50035: (400, "Invalid Form Body"),
    50083: (400, "Thread is archived"),
    50109: (400, "The request body contains invalid JSON."),
    50278: (403, "Cannot send messages to this user due to having no mutual guilds"),
    160004: (400, "A thread has already been created for this message"),
    160005: (403, "Thread is locked"),
    200001: (400, "Title was blocked by automatic moderation"),
}


class ApiError(Exception):
    """Raised anywhere below a route, to answer with Discord's JSON error `code`."""

    def __init__(self, code=0, *, status=None, headers=None, **fields):
        usual_status, message = KNOWN.get(code, (500, f"{status}: Error"))
        super().__init__(message)
        self.code = code
        self.status = status or usual_status
        self.headers = headers or {}
        self.body = {"code": code, "message": message, **fields}


def invalid(path, problem):
    """A 50035 that names the field at the dotted `path`."""
    errors = {"_errors": [{"code": "BASE_TYPE_INVALID", "message": problem}]}
    for step in reversed(path.split(".")):
        errors = {step: errors}
    return ApiError(50035, errors=errors)


def found(things, key, code):
    """`things[key]`, or else the error `code`."""
    if key not in things:
        raise ApiError(code)
    return things[key]
