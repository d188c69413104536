"""Saying no to a browser."""

from http import HTTPStatus


class Refusal(Exception):
    """A request that changed nothing. Its message is for the player, and holds nothing that a seat may not know."""

    def __init__(self, text: str, status: HTTPStatus = HTTPStatus.CONFLICT) -> None:
        super().__init__(text)
        self.status = status
