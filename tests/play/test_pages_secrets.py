"""All that one seat's browser receives is the same in twin games that differ only in hidden facts."""

from tests.play.games import SMALL_SEA
from tests.play.serving import serving
from tests.play.twins import follow, telling_twins

SEND = """(move) => fetch("play", {
    method: "POST", headers: {"content-type": "application/json"}, body: JSON.stringify(move)
}).then((answer) => answer.text())"""


def received(server, visit, script, viewer):
    """Every answer with its headers, in any order but for the states, and then the page itself."""
    seats = {seat.side: seat for seat in server.table(None, None)}
    own, page, answers = seats[viewer], visit(f"{server.root}/static/table.css", expected=["404"]), []
    page.add_init_script("Math.random = () => 0.5")
    page.on("response", lambda answer: answers.append(answer))
    page.goto(own.link)

    def shown():
        page.wait_for_selector(f'body[data-at="{own.catch_up()["at"]}"]', state="attached")

    def play(seat, *actions):
        shown()
        if seat is own:
            page.evaluate(SEND, {"side": viewer, "at": own.state["at"], "actions": actions})
        else:
            seat.play(*actions)

    follow(script, seats, play)
    shown()
    assert server.records()[-1].actions == [action for _, action, _ in script]
    found = [
        (each.url.replace(own.link, ""), each.status, each.headers | {"date": ""}, each.body())
        for each in answers
        if each.status != 204
    ]
    states, text = [each for each in found if each[0].startswith("state")], page.text_content("body")
    page.close()
    return states, sorted((each for each in found if each not in states), key=str), text


def test_a_browser_receives_nothing_that_tells_twin_naval_games_apart(visit, tmp_path):
    with serving("naval", tmp_path, SMALL_SEA) as server:
        script, twin = max(telling_twins(SMALL_SEA, 1), key=lambda pair: len(set(pair[0]) ^ set(pair[1])))
        one, other = (received(server, visit, each, 1) for each in (script, twin))
        assert one == other and len(one[0]) > 10 and any(url == "brief" for url, *_ in one[1])
        first, second = server.records()
        assert len(first.actions) != len(second.actions) and first.actions[:18] != second.actions[:18]
