"""The keys of the board, of fights and weapons, and of how a game ends."""

from typing import Annotated

from ballast.sim.games.naval.kinds import MAX_PIECES
from ballast.sim.keys.params import Section
from ballast.sim.keys.values import Choice, Switch, Whole
from ballast.sim.protocol import MAX_BOARD

SUMMING = ("same_type", "mixed", "none")
TIES = ("both", "none", "attacker_wins", "defender_wins")


class BoardRules(Section):
    width: Annotated[int, Whole(2, MAX_BOARD, label="board width", meaning="Columns.")] = 20
    height: Annotated[int, Whole(2, MAX_BOARD, label="board height", meaning="Rows.")] = 15
    home_rows: Annotated[
        int, Whole(1, MAX_BOARD // 2, label="home rows", meaning="Rows that a side sets up in; at most half of all.")
    ] = 5


class Squadron(Section):
    summing: Annotated[
        str, Choice(SUMMING, label="squadron summing", meaning="Who may add powers: one kind, any kinds, or nobody.")
    ] = "same_type"
    reach: Annotated[
        str,
        Choice(
            ("neighbours", "chain"),
            label="squadron reach",
            meaning="A ship joins from beside the group's first ship, or from beside any of its ships.",
            ruling=True,
        ),
    ] = "neighbours"
    max_size: Annotated[
        int, Whole(1, MAX_PIECES, label="largest squadron", meaning="The most ships in a group.", ruling=True)
    ] = 5


class Combat(Section):
    losses: Annotated[
        str,
        Choice(("group", "ship"), label="losses in a fight", meaning="The losing group sinks, or only its first ship."),
    ] = "group"
    tie: Annotated[
        str, Choice(TIES, label="tie rule", meaning="On equal sums both lose, neither, or one side wins.", ruling=True)
    ] = "both"
    direction: Annotated[
        str,
        Choice(
            ("any", "forward"),
            label="asking direction",
            meaning="A ship asks any way, or only towards the enemy's back row.",
            ruling=True,
        ),
    ] = "any"


class Turn(Section):
    move_and_attack: Annotated[
        bool, Switch(label="attacking after a move", meaning="A move may be followed by an attack.", ruling=True)
    ] = True


class Torpedo(Section):
    range: Annotated[int, Whole(1, MAX_BOARD - 1, label="torpedo range", meaning="Cells that a torpedo runs.")] = 4
    sinks_mines: Annotated[
        bool, Switch(label="torpedoes sinking mines", meaning="A torpedo removes a mine that it hits.", ruling=True)
    ] = False


class Missile(Section):
    range: Annotated[int, Whole(1, MAX_BOARD - 1, label="missile range", meaning="Cells that a missile flies.")] = 4
    radius: Annotated[int, Whole(0, 3, label="blast radius", meaning="How far the blast spreads; 1 makes it 3×3.")] = 1
    destroys_fort: Annotated[
        bool, Switch(label="missiles destroying forts", meaning="A blast removes a fort too.", ruling=True)
    ] = False


class Flight(Section):
    range: Annotated[
        int, Whole(1, 2 * (MAX_BOARD - 1), label="flight range", meaning="Rows plus columns that a scout covers.")
    ] = 6


class Limits(Section):
    turns: Annotated[
        int, Whole(1, 1_000_000, label="turn limit", meaning="Turns after which a game is left unfinished.")
    ] = 3000
    quiet_turns: Annotated[
        int, Whole(1, 1_000_000, label="quiet-turn limit", meaning="Turns without a loss that leave it unfinished.")
    ] = 300


class House(Section):
    """Rules of our own against waiting. They are no rulings: the game is whole without them, and they start off."""

    quiet_turns: Annotated[
        int | None,
        Whole(
            1,
            1_000_000,
            optional=True,
            label="quiet turns before a verdict",
            meaning="A house rule of ours. After so many turns without a loss, the side with more afloat wins.",
        ),
    ] = None
    strait_turns: Annotated[
        int | None,
        Whole(
            1,
            1_000_000,
            optional=True,
            label="turns to hold the strait",
            meaning="A house rule of ours. A side wins by holding the middle of the sea for so many turns in a row.",
        ),
    ] = None
    strait_width: Annotated[
        int,
        Whole(
            1,
            MAX_BOARD,
            label="strait width",
            meaning="A house rule of ours. Columns of the strait, if there is one; one more if that centres it.",
        ),
    ] = 4
