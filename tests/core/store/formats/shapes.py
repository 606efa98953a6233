"""The shape of stored things, free of the names of classes and modules, which may change."""

import msgspec
from msgspec import inspect

from woundledger.engine.events import LEDGER_EVENTS, LEDGER_FACTS, CommandRecorded, OutcomeRevised
from woundledger.rules.catalog import rule_sets


def event_types(*rule_sets):
    facts = [fact for rules in rule_sets for fact in rules.facts]
    types = [CommandRecorded, OutcomeRevised, *LEDGER_EVENTS, *LEDGER_FACTS, *facts]
    return {each.__struct_config__.tag: each for each in types}


def stored_shapes():
    return {
        tag: fields_of(inspect.type_info(each))
        for tag, each in sorted(event_types(*rule_sets().values()).items())
    }


def fields_of(struct):
    """A default is part of the shape, since a value that equals it is not stored."""
    return {field.encode_name: spell(field.type) + _default(field) for field in struct.fields}


def spell(shape):
    match shape:
        case inspect.StructType() if shape.tag_field and not shape.cls.__subclasses__():
            return f"{shape.tag}"
        case inspect.StructType() if shape.tag_field:
            return "any fact"
        case inspect.StructType() | inspect.NamedTupleType():
            fields = ", ".join(f"{name}: {each}" for name, each in fields_of(shape).items())
            return f"({fields})" if getattr(shape, "array_like", True) else f"{{{fields}}}"
        case inspect.UnionType():
            return " | ".join(sorted(map(spell, shape.types)))
        case inspect.LiteralType():
            return " | ".join(sorted(map(repr, shape.values)))
        case inspect.CollectionType():
            return f"[{spell(shape.item_type)}]"
        case inspect.TupleType():
            return f"({', '.join(map(spell, shape.item_types))})"
        case inspect.DictType():
            return f"{{{spell(shape.key_type)}: {spell(shape.value_type)}}}"
        case inspect.Metadata():
            return spell(shape.type)
    return type(shape).__name__.removesuffix("Type").lower()


def _default(field):
    if field.required:
        return ""
    default = field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
    return " = absent" if default is msgspec.NODEFAULT else f" = {msgspec.json.encode(default).decode()}"
