kind: sweep
game: pig.py
title: Trained bots
seats: rotate
games: 40
seed: 1
second_opinion: null
bots: ['trained:effort=0.01,trainings=2']
vary:
  goal: [20, 30]
rules: {first: null, goal: 100, head_start: 0, turn_limit: 1000}
files:
  pig.py: |
    """Pig: roll a die as often as you dare and bank the sum, but a 1 loses all that the turn had gained."""

    from enum import IntEnum
    from typing import Annotated

    import numpy as np

    import ballast
    from ballast import Outcome, Whole, as_record, below, finish, kernel, layout, make_action, verb_of


    class PigRules(ballast.Rules):
        goal: Annotated[int, Whole(1, 1000, label="goal", meaning="The score that wins.")] = 100
        head_start: Annotated[int, Whole(0, 99, label="head start", meaning="The second player's opening score.")] = 0
        turn_limit: Annotated[int, Whole(1, 100_000, meaning="Turns after which a game is left unfinished.")] = 1000

        def check(self) -> None:
            if self.head_start >= self.goal:
                raise ballast.InputError(f"head_start cannot be {self.head_start}: it must be below the goal, {self.goal}.")


    class Verb(IntEnum):
        ROLL = 0
        HOLD = 1


    class Reason(IntEnum):
        GOAL = 0
        TURN_LIMIT = 1


    PUBLIC = layout(status=ballast.STATUS, scores=(np.int32, (2,)), at_stake=np.int32)
    MEMORY = layout(hold=np.int64)


    @kernel
    def start(state, rules, chance):
        state.public.scores[1 - state.public.status.first] = rules.head_start


    @kernel
    def legal(state, rules, actions):
        actions[0] = make_action(Verb.ROLL, 0, 0)
        actions[1] = make_action(Verb.HOLD, 0, 0)
        return 2 if state.public.at_stake > 0 else 1


    @kernel
    def apply(state, rules, action, chance, tally):
        public, status = state.public, state.public.status
        if verb_of(action) == Verb.HOLD:
            public.scores[status.player] += public.at_stake
        else:
            face = 1 + below(chance, 6)
            if face > 1:
                public.at_stake += face
                return
            tally.counts.busts += 1
        public.at_stake = 0
        status.turns += 1
        if public.scores[status.player] >= rules.goal:
            finish(status, Outcome.WIN, status.player, Reason.GOAL)
        elif status.turns == rules.turn_limit:
            finish(status, Outcome.UNFINISHED, ballast.NOBODY, Reason.TURN_LIMIT)
        else:
            status.player = 1 - status.player


    @kernel
    def standing(public, rules, side):
        return min(1.0, public.scores[side] / rules.goal)


    def narrate(before, action, after, viewer, rules):
        side, had, has = before.public.status.player, before.public.at_stake, after.public.at_stake
        if ballast.split_action(action)[0] == Verb.HOLD:
            return f"Side {side + 1} holds and banks {had}, for a score of {after.public.scores[side]}."
        if has > had:
            return f"Side {side + 1} rolls a {has - had} and has {has} at stake."
        return f"Side {side + 1} rolls a 1 and loses {had or 'the turn'}."


    GAME = ballast.Game(
        name="pig",
        title="Pig",
        rules=PigRules,
        verbs=("roll", "hold"),
        reasons={"goal": "A side reached the goal.", "turn_limit": "The turn limit was reached."},
        has_chance=True,
        state=ballast.state_layout(PUBLIC),
        max_actions=2,
        start=start,
        legal=legal,
        apply=apply,
        standing=standing,
        spell=lambda action, rules: Verb(ballast.split_action(action)[0]).name.lower(),
        narrate=narrate,
        counts=layout(busts=np.int32),
        metrics=lambda rules: [ballast.Metric("dice.busts", "busts in a game", "Turns that end with a 1.", ("busts",))],
    )


    class Holding(ballast.Options):
        hold: Annotated[int, Whole(1, 1000, meaning="It banks once this much is at stake.")] = 20


    @ballast.chooser
    def hold_at(public, private, rules, actions, seat, memory):
        wins = public.scores[public.status.player] + public.at_stake >= rules.goal
        return 1 if wins or public.at_stake >= as_record(memory, MEMORY).hold else 0


    BOTS = [ballast.Bot(name="heuristic", about="Holds at 20, or to win.", choose=hold_at, options=Holding, memory=MEMORY)]
