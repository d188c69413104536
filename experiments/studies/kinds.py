"""The kinds of study, and the keys that only some of them take."""

KINDS = ("sweep", "tournament", "compare", "audit", "tune", "playtests", "setups")
_OF_BOTS_ALONE = KINDS[:-2]

KINDS_THAT_TAKE = {
    "vary": ("sweep", "tournament", "tune"),
    "together": ("sweep", "tournament", "tune"),
    "samples": ("sweep", "tournament"),
    "variants": ("sweep", "tournament", "playtests"),
    "precision": ("sweep", "tournament", "compare"),
    "change": ("compare",),
    "against": ("compare",),
    "only": ("audit",),
    "search": ("audit",),
    "effort": ("audit", "tune"),
    "trials": ("tune", "setups"),
    "second_opinion": (*_OF_BOTS_ALONE, "setups"),
    **dict.fromkeys(("aim", "edit", "lock", "draw", "sides"), ("tune",)),
    "constraints": ("tune",),
    **dict.fromkeys(("sources", "name", "columns"), ("playtests",)),
    **dict.fromkeys(("seats", "metric", "margin", "targets", "strict", "pace"), _OF_BOTS_ALONE),
}


def takes(kind: str, key: str) -> bool:
    return kind in KINDS_THAT_TAKE.get(key, KINDS)
