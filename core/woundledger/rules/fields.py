"""The fields of forms and the options of the command line, read from a rule set's type annotations."""

from collections.abc import Mapping
from typing import Any, Literal

from msgspec import Struct, inspect
from msgspec.structs import replace

Kind = Literal[
    "number",
    "fraction",
    "seconds",
    "flag",
    "word",
    "words",
    "by_word",
    "text",
    "combatant",
    "entry",
    "by_place",
]


class Field(Struct, frozen=True, omit_defaults=True):
    """How to ask for one value. Put it on an action's field or a stat: `Annotated[int, Field("Damage")]`."""

    label: str = ""
    """In forms. Without one, forms leave it out."""
    cli: str = ""
    """On the command line: an option such as `--damage -d N`, or an argument such as `LOCATION`."""
    help: str = ""
    among: str = ""
    """`places`, or the one of the rule set's `word_lists` that it is chosen from."""
    blank: str = ""
    """What applies while it is empty."""
    section: str = ""
    """The heading that it is folded away under."""
    linked: bool = False
    """A game system may apply these hit points itself, as an `adjust` whose cause is this action."""
    kind: Kind | None = None
    """This and the rest follow from the type, unless they are given."""
    name: str = ""
    required: bool = False
    min: float | None = None
    max: float | None = None
    choices: tuple[str, ...] = ()


def fields_of(annotations: Mapping[str, Any]) -> list[Field]:
    """One for each annotation that holds a `Field`, completed from its type."""
    return [
        _completed(replace(field, name=name), inspect.type_info(shape))
        for name, shape in annotations.items()
        for field in getattr(shape, "__metadata__", ())
        if isinstance(field, Field)
    ]


def _completed(field: Field, shape: inspect.Type) -> Field:
    match shape:
        case inspect.UnionType():
            return _completed(field, shape.types[0])
        case inspect.IntType() | inspect.FloatType():
            kind: Kind = "number" if isinstance(shape, inspect.IntType) else "fraction"
            return replace(field, kind=field.kind or kind, min=shape.ge, max=shape.le)
        case inspect.BoolType():
            return replace(field, kind="flag")
        case inspect.VarTupleType() | inspect.DictType():
            return replace(
                field, kind=field.kind or ("by_word" if isinstance(shape, inspect.DictType) else "words")
            )
        case inspect.LiteralType():
            return replace(field, kind="word", choices=tuple(map(str, shape.values)))
    return replace(field, kind=field.kind or ("word" if field.among else "text"))
