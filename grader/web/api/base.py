"""What the API's routes share: the blueprint, the shape of an error, and the OpenAPI description."""

from collections.abc import Callable
from datetime import datetime
from inspect import signature
from typing import Annotated, Any, Self, TypeVar

from flask import Blueprint, current_app, request
from flask.typing import RouteCallable
from pydantic import BaseModel, ConfigDict, Field, PlainSerializer, ValidationError, WithJsonSchema
from spectree import Response, SecurityScheme, SpecTree
from spectree.models import SecureType, SecuritySchemeData

from grader.model.errors import BadInput
from grader.service.gradebook import losses
from grader.service.submissions.runs import GRADER_VERSION
from grader.web import access

ERRORS = (400, 401, 403, 404, 503)
HOW_TO_CONFIRM = "To go ahead, send the request again with this as the header `Confirm-Losses`."

Body = TypeVar("Body", bound=BaseModel)
Accepted = tuple[Body, int, dict[str, str]]
"""A response with its status and headers."""

Time = Annotated[datetime, PlainSerializer(datetime.isoformat, when_used="json")]
"""Written with `+00:00`, which more clients read than pydantic's `Z`."""

blueprint = Blueprint("api", __name__, url_prefix="/api/v1")


class Loss(BaseModel):
    login: str | None
    name: str
    grade: str = Field(description="The assignment's title, or `the course total`.")
    before: str
    after: str
    why: str

    @classmethod
    def of(cls, loss: losses.Loss) -> Self:
        fall = loss.fall
        return cls(
            login=loss.login, name=loss.name, grade=fall.title, before=fall.before, after=fall.after, why=fall.why
        )


class Cause(BaseModel):
    code: str = Field(description="The name of the HTTP status, as in `not_found`.")
    message: str = Field(description="A sentence for a person to read.")
    losses: list[Loss] | None = Field(None, description="The grades that the request would lower.")
    confirmation: str | None = Field(None, description=f"With `losses`. {HOW_TO_CONFIRM}")


class Error(BaseModel):
    error: Cause


class FileForm(BaseModel):
    """Describes a form with the field `file`. `uploaded_files` checks it: spectree cannot word an error about one."""

    model_config = ConfigDict(json_schema_extra={"required": ["file"]})


UploadedFile = Annotated[Any, Field(default_factory=bytes), WithJsonSchema({"type": "string", "format": "binary"})]


def _refuse_invalid(_request: object, _response: object, error: Exception | None, *_: object) -> None:
    if isinstance(error, ValidationError):
        raise BadInput(
            " ".join(f"`{'.'.join(map(str, each['loc'])) or 'body'}`: {each['msg']}." for each in error.errors())
        )


description = SpecTree(
    "flask",
    mode="strict",
    title="Steadfast",
    version=GRADER_VERSION,
    before=_refuse_invalid,
    validation_error_status=400,
    validation_error_model=Error,
    naming_strategy=lambda model: model.__name__,
    nested_naming_strategy=lambda _, name: name,
    security_schemes=[SecurityScheme(name="token", data=SecuritySchemeData(type=SecureType.HTTP, scheme="bearer"))],
    security={"token": []},
)


def answers(
    model: type[BaseModel] | None, status: int = 200, *, errors: tuple[int, ...] = (), **options: Any
) -> Callable[[Callable[..., object]], RouteCallable]:
    """Describe a view in OpenAPI and validate it. Its parameters `query` and `json` are filled from the request.

    `errors` are statuses beyond the usual ones, and `options` are those of `SpecTree.validate`.
    """
    models = {f"HTTP_{status}": model} | {f"HTTP_{code}": Error for code in (*ERRORS, *errors)}
    decorate: Callable[[Callable[..., object]], RouteCallable] = description.validate(
        resp=Response(**models), **options
    )
    return decorate


@blueprint.before_request
def require_json() -> None:
    """For a view that takes `json`: spectree would read any other body as an empty object."""
    takes_json = "json" in signature(current_app.view_functions[request.endpoint or ""]).parameters
    if takes_json and request.method != "OPTIONS" and not isinstance(request.get_json(silent=True), dict):
        raise BadInput("Send a JSON object, with the header `Content-Type: application/json`.")


def uploaded_files() -> list[tuple[str, bytes]]:
    """The parts named `file`."""
    parts = request.files.getlist("file")
    if not parts:
        raise BadInput("Send the file as multipart/form-data, in a field named `file`: curl -F file=@NAME.")
    return [(part.filename or "", part.read()) for part in parts]


def uploaded_file() -> tuple[str, bytes]:
    first, *others = uploaded_files()
    if others:
        raise BadInput("Send one file at a time.")
    return first


@blueprint.get("/openapi.json")
@access.public
def openapi() -> dict[str, Any]:
    spec: dict[str, Any] = description.spec
    return spec
