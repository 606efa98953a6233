"""The queries behind the module's Rules and Recap windows. None of them records anything."""

from msgspec import Struct

from woundledger import RefusalError
from woundledger.toolkit import (
    Journal,
    Json,
    Name,
    Number,
    Query,
    Question,
    RecapPart,
    ReplayRequest,
    RulesPreview,
    compile_replay,
    for_discord,
    preview_rules,
)
from woundledger_bridge.table_files import tables_in, write_tables
from woundledger_bridge.whatif.day import day_chart, has_day


class TablesText(Struct, frozen=True):
    text: str


class TablesRead(Struct, frozen=True):
    """The fields of the `tables` command that would adopt a file."""

    tables: Json
    options: Json


class Recap(Struct, frozen=True):
    title: str
    parts: list[RecapPart]
    discord: str
    """The same as one message for Discord."""


class PreviewRules(Query, frozen=True, kw_only=True, tag="preview_rules"):
    """What a `tables` command with these fields would do."""

    tables: Json | None = None
    options: Json = {}

    def answer(self, journal: Journal) -> RulesPreview:
        preview, rules = preview_rules(journal, self.options, self.tables), journal.rules()
        question = Question(options=self.options, tables=self.tables)
        if has_day(type(rules)) and (chart := day_chart(rules, question)):
            preview.odds.insert(0, chart)
        return preview


class WriteTables(Query, frozen=True, kw_only=True, tag="write_tables"):
    def answer(self, journal: Journal) -> TablesText:
        return TablesText(write_tables(journal.rules()))


class ReadTables(Query, frozen=True, kw_only=True, tag="read_tables"):
    name: Name = "The file"
    content: bytes

    def answer(self, journal: Journal) -> TablesRead:
        file, ours = tables_in(self.content, self.name), journal.rules()
        if file.ruleset != ours.name:
            message = f"{self.name} holds tables for {file.rules().title}, not {ours.title}."
            raise RefusalError("invalid_tables", message)
        return TablesRead(file.tables, file.options)


class GetRecap(Query, frozen=True, kw_only=True, tag="recap"):
    """Always as players know the fight, since it is made to be passed on."""

    encounter: Number | None = None
    """By default, the latest."""

    def answer(self, journal: Journal) -> Recap:
        fight = compile_replay(journal, ReplayRequest("", self.encounter or "last", for_players=True))
        title, parts = fight.title, fight.scenes[0].recap
        return Recap(title, parts, for_discord(title, parts))


WINDOW_QUERIES: dict[str, type[PreviewRules | WriteTables | ReadTables | GetRecap]] = {
    "recap": GetRecap,
    "preview_rules": PreviewRules,
    "write_tables": WriteTables,
    "read_tables": ReadTables,
}
