"""The parts of a BG Stats export that are read, and cutting one down to a single game."""

import json
from contextlib import suppress
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator
from pydantic.alias_generators import to_camel

from ballast.experiments.logs.request import Request, check_count
from ballast.experiments.logs.words import plain
from ballast.sim.errors import InputError


def _is_non_player(notes: Any) -> bool:
    """The app keeps this in JSON inside a text."""
    with suppress(ValueError, AttributeError, TypeError, RecursionError):
        return bool((json.loads(notes) if isinstance(notes, str) else notes).get("isNpc"))
    return False


NonPlayer = Annotated[bool, BeforeValidator(_is_non_player), Field(alias="metaData")]


class Part(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, coerce_numbers_to_str=True, frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, data: Any) -> Any:
        return (
            {key: value for key, value in data.items() if value not in (None, "")} if isinstance(data, dict) else data
        )


class Score(Part):
    player_ref_id: str = ""
    score: str = ""
    winner: bool = False
    start_player: bool = False
    seat_order: int = 0  # 0 is unknown
    role: str = ""
    team_role: str = ""  # in a team, the player's own
    team: str = ""
    is_onlooker: NonPlayer = False  # for this play alone, as a teacher is


class Play(Part):
    uuid: str = ""
    game_ref_id: str = ""
    play_date: str = ""
    modification_date: str = ""
    duration_min: str = "0"
    rounds: str = "0"
    ignored: bool = False
    uses_teams: bool = False
    board: str = ""
    player_scores: tuple[Score, ...] = ()


class Title(Part):
    id: str
    name: str = ""
    cooperative: bool = False


class Player(Part):
    id: str
    name: str = ""
    is_automa: NonPlayer = False


class Export(Part):
    games: tuple[Title, ...]
    players: tuple[Player, ...] = ()
    plays: tuple[dict[str, Any], ...]  # each is checked alone, so that one that is damaged costs no other


def checked(source: str, data: Any) -> Export:
    try:
        return Export.model_validate(data)
    except ValidationError as error:
        raise InputError(f"{source} is not a whole export from BG Stats: {damage(error)}") from None


def damage(error: ValidationError) -> str:
    first = error.errors()[0]
    return f"{'.'.join(map(str, first['loc']))} {'is missing' if first['type'] == 'missing' else 'cannot be read'}."


def cut_down(source: str, data: Any, request: Request) -> dict[str, Any]:
    """An export of one game, with no names of people or places, and no comments."""
    export = checked(source, data)
    played = {str(play.get("gameRefId")) for play in export.plays}
    if not (titles := [title for title in export.games if title.id in played]):
        raise InputError(f"{source} holds no plays.")
    name = plain(request.pick(source, (title.name.strip() or f"game {title.id}" for title in titles)))
    picked = [title for title in titles if plain(title.name.strip() or f"game {title.id}") == name]
    others = {title.id for title in export.games} - {title.id for title in picked}
    plays = [_only(Play, play) for play in export.plays if str(play.get("gameRefId")) not in others]
    check_count(source, len(plays), "plays of this game")
    seated = set()
    for play in (play for play in plays if isinstance(play.get("playerScores"), list)):
        play["playerScores"] = [_only(Score, score) for score in play["playerScores"]]
        seated |= {str(score.get("playerRefId")) for score in play["playerScores"] if isinstance(score, dict)}
    automas = [player for player in export.players if player.id in seated and _is_automa(player)]
    return {
        "games": [title.model_dump() for title in picked], "plays": plays,
        "players": [{"id": each.id, "name": each.name, "metaData": {"isNpc": 1}} for each in automas],
    }  # fmt: skip


def _is_automa(player: Player) -> bool:
    return player.is_automa or bool({"bot", "automa", "cpu", "computer"} & {*plain(player.name).split()})


def _only(model: type[Part], data: Any) -> Any:
    if not isinstance(data, dict):
        return data
    kept = {str(field.alias): data[field.alias] for field in model.model_fields.values() if field.alias in data}
    return kept | ({"metaData": {"isNpc": _is_non_player(kept["metaData"])}} if "metaData" in kept else {})
