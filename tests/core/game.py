"""A campaign as a test sees it: plain JSON in, plain JSON out."""

import json

import msgspec


def plain(value):
    return json.loads(msgspec.json.encode(value))


class Game:
    def __init__(self, campaign):
        self.campaign = campaign

    def reply(self, type, **fields):
        return plain(self.campaign.send({"type": type, **fields}))

    def do(self, type, **fields):
        reply = self.reply(type, **fields)
        assert reply["ok"], reply["error"]
        return reply["result"]

    def refusal(self, type, **fields):
        """The error of a command that must be refused and leave no trace."""
        before = self.campaign.version, self.state()
        reply = self.reply(type, **fields)
        assert not reply["ok"], reply
        assert (self.campaign.version, self.state()) == before
        return reply["error"]

    def enroll(self, combatant, side="party", alias=None, **stats):
        self.do("enroll", combatant=combatant, name=combatant.title(), side=side, alias=alias, stats=stats)

    def wound(self, target, penalty, location=1, **fields):
        """A 4e hit whose save fails."""
        return self.do(
            "hit", target=target, penalty=penalty, dice={"location": location, "save": 1}, **fields
        )

    def state(self):
        return plain(self.campaign.state())

    def __getitem__(self, combatant):
        return self.state()["combatants"][combatant]

    def options(self):
        return {choice["action"]: choice["options"] for choice in self.state()["pending"]}

    def row(self, action):
        return self.do("history", action=action)["rows"][0]
