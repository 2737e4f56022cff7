"""What OpenAI's two APIs share. A model with no name of OpenAI's is on a compatible server."""

from collections.abc import Collection

from .script import Json
from .wire import Refusal, first_unknown


def is_current(model: str) -> bool:
    """Such a model reasons unless it is told not to."""
    return model.startswith(("gpt-5", "gpt-6"))


def error(message: str, kind: str, param: str | None = None, code: str | None = None) -> Json:
    return {"message": message, "type": kind, "param": param, "code": code}


def invalid(message: str, param: str | None, code: str | None = None, status: int = 400) -> Refusal:
    return Refusal(status, {"error": error(message, "invalid_request_error", param, code)})


def unsupported(param: str, advice: str = "") -> Refusal:
    message = f"Unsupported parameter: '{param}' is not supported with this model.{advice}"
    return invalid(message, param, "unsupported_parameter")


def check_fields(
    value: Json, known: Collection[str], place: str = "", required: Collection[str] = ()
) -> None:
    if name := first_unknown(value, known):
        raise invalid(f"Unknown parameter: '{place}{name}'.", place + name, "unknown_parameter")
    for name in required:
        if name not in value:
            message = f"Missing required parameter: '{place}{name}'."
            raise invalid(message, place + name, "missing_required_parameter")


def check_effort(model: str, effort: str | None, param: str) -> None:
    if model.startswith("gpt-4") and effort:
        raise unsupported(param)
    if model.startswith("gpt-6") and effort == "none":
        message = f"Unsupported value: '{param}' does not support 'none' with this model."
        raise invalid(message, param, "unsupported_value")
