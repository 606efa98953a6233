"""A world's documents, and the permissions that Foundry's server enforces on a write."""

import copy
import itertools
import time
from dataclasses import dataclass

ASSISTANT, OWNER = 3, 3
KINDS = ("User", "Actor", "Scene", "Combat", "ChatMessage", "JournalEntry")
EMBEDDED = {"ActiveEffect": "effects", "Combatant": "combatants", "Item": "items", "Token": "tokens"}
EMBEDDED |= {"Level": "levels", "Wall": "walls"}


class RefusedError(Exception):
    pass


@dataclass(frozen=True)
class Write:
    user: str
    action: str
    type: str
    uuid: str
    data: dict


def merge(target, changes):
    for key, value in changes.items():
        if key.startswith("-="):
            target.pop(key[2:], None)
        elif key.startswith("=="):
            target[key[2:]] = copy.deepcopy(value)
        elif isinstance(value, dict):
            inner = target.get(key)
            target[key] = merge(inner if isinstance(inner, dict) else {}, value)
        else:
            target[key] = copy.deepcopy(value)
    return target


def by_id(sources, document_id):
    return next((source for source in sources if source["_id"] == document_id), None)


def split(uuid):
    """The uuid of a document's parent (or None), its type and its id."""
    *parent, kind, document_id = uuid.split(".")
    return ".".join(parent) or None, kind, document_id


def join(parent, kind, document_id):
    return ".".join(filter(None, [parent, kind, document_id]))


def is_token_actor(uuid):
    return uuid is not None and uuid.startswith("Scene.") and split(uuid)[1] == "Actor"


class World:
    def __init__(self):
        self.documents = {kind: [] for kind in KINDS}
        self.settings = {}
        self.writes = []
        self._serial = itertools.count(1)

    def new_id(self, prefix):
        return f"{prefix}{next(self._serial):0{16 - len(prefix)}}"

    def source(self, uuid):
        """What is stored under a uuid. For an unlinked token's actor, that is the token's delta."""
        parent, kind, document_id = split(uuid)
        if is_token_actor(uuid):
            return self.source(parent).setdefault("delta", {})
        found = by_id(self._siblings(parent, kind), document_id)
        if found is None or found.get("_tombstone"):
            raise RefusedError(f'{kind} "{document_id}" does not exist!')
        return found

    def write(self, user_id, action, kind, parent, items):
        """Applies all of a write or none, and returns the new sources of the documents that hold it."""
        user = self.source(f"User.{user_id}")
        uuids = [join(parent, kind, item["_id"]) for item in items]
        for uuid, item in zip(uuids, items, strict=True):
            self._check(user, action, uuid, item)
        for uuid, item in zip(uuids, items, strict=True):
            getattr(self, f"_{action}")(uuid, copy.deepcopy(item), user_id)
            self.writes.append(Write(user["name"].lower(), action, kind, uuid, item))
        if parent is None and action == "delete":
            return [{"uuid": uuid, "source": None} for uuid in uuids]
        depth = 4 if parent and ".Token." in parent else 2
        holders = dict.fromkeys(".".join(uuid.split(".")[:depth]) for uuid in uuids)
        return [{"uuid": uuid, "source": self.source(uuid)} for uuid in holders]

    def set_setting(self, user_id, key, json):
        user = self.source(f"User.{user_id}")
        if user["role"] < ASSISTANT and not key.endswith(f"@{user_id}"):
            raise RefusedError(f"User {user['name']} lacks permission to update Setting {key}")
        self.settings[key] = json
        self.writes.append(Write(user["name"].lower(), "update", "Setting", key, {"value": json}))

    def _siblings(self, parent, kind):
        return self.source(parent).setdefault(EMBEDDED[kind], []) if parent else self.documents[kind]

    def _inherited(self, uuid):
        """The base actor's effect or item that shows through on an unlinked token, if this is one."""
        parent, kind, document_id = split(uuid)
        if not is_token_actor(parent):
            return None
        return by_id(self._siblings(f"Actor.{split(parent)[2]}", kind), document_id)

    def _check(self, user, action, uuid, item):
        parent, kind, document_id = split(uuid)
        if not is_token_actor(uuid):
            stored = by_id(self._siblings(parent, kind), document_id) or self._inherited(uuid)
            exists = stored is not None and not stored.get("_tombstone")
            if action == "create" and exists:
                raise RefusedError(f"The _id [{document_id}] already exists among the {kind} documents")
            if action != "create" and not exists:
                raise RefusedError(f'{kind} "{document_id}" does not exist!')
        if user["role"] < ASSISTANT and not self._player_may(user["_id"], action, uuid, item):
            raise RefusedError(f"User {user['name']} lacks permission to {action} {uuid}")

    def _player_may(self, user_id, action, uuid, item):
        parent, kind, document_id = split(uuid)
        match kind, action:
            case "ChatMessage", "create":
                return item["author"] == user_id
            case "ChatMessage", _:
                return self.source(uuid)["author"] == user_id
            case "User", "update":
                return document_id == user_id and "role" not in item
            case "Combat", "update":
                return item.keys() <= {"_id", "round", "turn"}
            case "Token" | "Combatant", "update":
                return self._owns(user_id, f"Actor.{self.source(uuid)['actorId']}")
            case "Actor", "update":
                return self._owns(user_id, uuid) and "ownership" not in item
            case "ActiveEffect" | "Item", _:
                return self._owns(user_id, parent)
        return False

    def _owns(self, user_id, uuid):
        actor_id = uuid.partition("Actor.")[2].split(".")[0]
        ownership = self.source(f"Actor.{actor_id}").get("ownership", {})
        return ownership.get(user_id, ownership.get("default", 0)) >= OWNER

    def _create(self, uuid, source, user_id):
        parent, kind, _ = split(uuid)
        now = time.time_ns() // 1_000_000
        source["_stats"] = {"createdTime": now, "modifiedTime": now, "lastModifiedBy": user_id}
        self._discard(uuid)
        self._siblings(parent, kind).append(source)

    def _update(self, uuid, changes, user_id):
        parent, kind, document_id = split(uuid)
        if (inherited := self._inherited(uuid)) and not by_id(self._siblings(parent, kind), document_id):
            self._siblings(parent, kind).append(copy.deepcopy(inherited))
        del changes["_id"]
        changes["_stats"] = {"modifiedTime": time.time_ns() // 1_000_000, "lastModifiedBy": user_id}
        merge(self.source(uuid), changes)

    def _delete(self, uuid, item, _user_id):
        self._discard(uuid)
        if self._inherited(uuid):
            self._siblings(*split(uuid)[:2]).append({**item, "_tombstone": True})

    def _discard(self, uuid):
        parent, kind, document_id = split(uuid)
        siblings = self._siblings(parent, kind)
        siblings[:] = [source for source in siblings if source["_id"] != document_id]
