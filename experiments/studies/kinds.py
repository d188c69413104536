"""The kinds of study, and the keys that only some of them take."""

KINDS = ("sweep", "tournament", "compare", "audit", "tune", "playtests")
_OF_BOTS_ALONE = KINDS[:-1]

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
    "trials": ("tune",),
    "aim": ("tune",),
    "constraints": ("tune",),
    **dict.fromkeys(("sources", "name", "columns"), ("playtests",)),
    **dict.fromkeys(("seats", "second_opinion", "metric", "margin", "targets", "strict", "pace"), _OF_BOTS_ALONE),
}


def takes(kind: str, key: str) -> bool:
    return kind in KINDS_THAT_TAKE.get(key, KINDS)
