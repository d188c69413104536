kind: playtests
game: tic_tac_toe.py
games: 8
seed: 1
bots: [random]
sources: [made-up.csv, made-up]
rules: {first: null, size: 3, line: 3}
files:
  made-up.csv: |
    version,first,winner,turns,minutes
    ,1,1,5,1
    ,2,draw,9,2
    ,1,2,8,2
    old,2,a close one,7,1
  made-up/records/1.json: |
    zlib+base64
    eJytk91ugzAMhV8F5XqrAvRH6nP0bqqqAKaLCkmVhE0d4t1nuynpLjZpEhKIE9s5+RySUbTW9SqI
    fZa/ZOKsekApgq5PQeFrYXW9Ccx8gPPamljnhg486lG02nmabYauw4TXX2RQouy0YTlRGKCJ4ccE
    smlVHdCUnN6OOH4ail65S1YVtDbLupxllSeZonWqValAFYKcHfihC0xsh1Dbe5uf2lAhfgy4R2ug
    PPd5bwAjYXDMtKNOKjgrzhZSyleZ43OQcs+P4E5V4AZGYeJmHsCHjIkq+9gqtEoFKSWcMo3txUTM
    PsA1WnndQOQjmig91NY0VJKvJHncyOKKf8pyX+/aBN73VnUeeMloVCSj4lcjQvrT5QmnXApnvQjO
    Zimc7SI4u//jHGOIDwDWSwoEdYFTperLjyiebX02PJdvEa5TQwMN3t50MYnklBhGkc8kxazKWa1n
    tZnVdla7u5qmb4IpMig=
  made-up/: |
    records/1.json
  tic_tac_toe.py: |
    """Tic-tac-toe, on a square board of any size up to 8: mark a cell in turn, and a long enough line wins."""

    from typing import Annotated

    import numpy as np

    import ballast
    from ballast import NOBODY, Outcome, Whole, cell_name, finish, kernel, layout, make_action, subject_of, target_of

    LARGEST = 8
    MARK = 0
    LINE, FULL_BOARD = 0, 1


    class TicTacToeRules(ballast.Rules):
        size: Annotated[int, Whole(2, LARGEST, label="size of the board", meaning="Cells along each edge.")] = 3
        line: Annotated[int, Whole(2, LARGEST, label="length of a line", meaning="Marks in a row that win.")] = 3


    # A cell holds 0 while it is empty, and then its side's number from 1.
    PUBLIC = layout(status=ballast.STATUS, marks=(np.int8, (LARGEST, LARGEST)))


    @kernel
    def start(state, rules, chance):
        pass


    @kernel
    def legal(state, rules, actions):
        count = 0
        for row in range(rules.size):
            for column in range(rules.size):
                if state.public.marks[row, column] == 0:
                    actions[count] = make_action(MARK, column, row)
                    count += 1
        return count


    @kernel
    def run_from(public, rules, column, row, across, up):
        """How many like marks follow a cell in one direction."""
        mark, length = public.marks[row, column], 0
        column, row = column + across, row + up
        while 0 <= column < rules.size and 0 <= row < rules.size and public.marks[row, column] == mark:
            length, column, row = length + 1, column + across, row + up
        return length


    @kernel
    def apply(state, rules, action, chance, tally):
        public, status = state.public, state.public.status
        column, row = subject_of(action), target_of(action)
        public.marks[row, column] = status.player + 1
        status.turns += 1
        for across, up in ((1, 0), (0, 1), (1, 1), (1, -1)):
            ahead = run_from(public, rules, column, row, across, up)
            if 1 + ahead + run_from(public, rules, column, row, -across, -up) >= rules.line:
                finish(status, Outcome.WIN, status.player, LINE)
                return
        if status.turns == rules.size * rules.size:
            finish(status, Outcome.DRAW, NOBODY, FULL_BOARD)
        else:
            status.player = 1 - status.player


    def scene(state, viewer, rules):
        marks = [(cell_name(column, row), int(mark)) for (row, column), mark in np.ndenumerate(state.public.marks) if mark]
        return ballast.Scene(tuple(ballast.Token(cell, side, "XO"[side - 1], "mark") for cell, side in marks))


    GAME = ballast.Game(
        name="tic-tac-toe",
        title="Tic-tac-toe",
        rules=TicTacToeRules,
        verbs=("mark",),
        reasons={"line": "A side made a line.", "full_board": "The board filled up."},
        has_chance=False,
        state=ballast.state_layout(PUBLIC),
        max_actions=LARGEST * LARGEST,
        start=start,
        legal=legal,
        apply=apply,
        spell=lambda action, rules: f"mark {cell_name(*ballast.split_action(action)[1:])}",
        board=lambda rules: ballast.Board(("." * rules.size,) * rules.size, {".": ballast.Terrain("paper", "#f7f5ee")}),
        scene=scene,
    )
