"""The kinds of study, and the keys that only some of them take."""

KINDS = ("sweep", "tournament", "compare", "audit", "tune")

KINDS_THAT_TAKE = {
    "vary": ("sweep", "tournament", "tune"),
    "together": ("sweep", "tournament", "tune"),
    "samples": ("sweep", "tournament"),
    "variants": ("sweep", "tournament"),
    "precision": ("sweep", "tournament", "compare"),
    "change": ("compare",),
    "against": ("compare",),
    "only": ("audit",),
    "search": ("audit",),
    "effort": ("audit", "tune"),
    "trials": ("tune",),
    "constraints": ("tune",),
}


def takes(kind: str, key: str) -> bool:
    return kind in KINDS_THAT_TAKE.get(key, KINDS)
