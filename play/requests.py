"""What a browser may send."""

from http import HTTPStatus
from typing import Annotated, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from starlette.requests import Request

from ballast.play.refusal import Refusal
from ballast.sim.table_record import Sitter

MOST_BYTES = 20_000


class _Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class NewTable(_Body):
    seats: list[Sitter]
    first: int | None = None


class AtState(_Body):
    side: int
    at: str  # the state that the player was looking at


class Move(AtState):
    actions: Annotated[list[str], Field(min_length=1)]


class InGame(_Body):
    game: int  # its number at the table


class Resignation(InGame):
    side: int


Body = TypeVar("Body", bound=_Body)


async def body_of(request: Request, shape: type[Body]) -> Body:
    if request.headers.get("content-type", "").partition(";")[0].strip() != "application/json":
        raise Refusal("A request must be JSON.", HTTPStatus.UNSUPPORTED_MEDIA_TYPE)
    content = b""
    async for chunk in request.stream():
        if len(content := content + chunk) > MOST_BYTES:
            raise Refusal(f"A request may have at most {MOST_BYTES:,} bytes.", HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
    try:
        return shape.model_validate_json(content)
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(map(str, fault["loc"]))[:60] or "the request"
        raise Refusal(f"This cannot be read: {place}: {fault['msg']}.", HTTPStatus.UNPROCESSABLE_ENTITY) from None


def whole_in(request: Request, name: str, default: int) -> int:
    text = request.query_params.get(name, str(default))
    if not (text.isascii() and text.isdigit() and len(text) < 19):
        raise Refusal(f"{name} must be a whole number.", HTTPStatus.UNPROCESSABLE_ENTITY)
    return int(text)
