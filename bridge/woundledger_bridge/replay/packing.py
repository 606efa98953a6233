"""JSON in which every distinct value stands once. A fight repeats itself, and its two views mostly agree.

The result is a list. An item is a plain value, or `[keys, *values]`, all places of earlier items, where
`keys` is the place of an object's list of keys, or -1 for a list. The last item is the whole.
`page/reel.mjs` unpacks it.
"""

A_LIST = -1


def pack(whole: object) -> list[object]:
    places: dict[tuple[type, object], int] = {}

    def place(value: object) -> int:
        if isinstance(value, dict):
            value = (place([*map(str, value)]), *map(place, value.values()))
        elif isinstance(value, list | tuple):
            value = (A_LIST, *map(place, value))
        # With its type, because 1 and True are the same key.
        return places.setdefault((type(value), value), len(places))

    place(whole)
    return [value for _, value in places]
