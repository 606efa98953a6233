"""All that the bridge uses of the core beyond its stable API. It may change with any release."""

# ruff: noqa: F401

from woundledger.engine.combatant import AnyCombatant
from woundledger.engine.commands import Enroll, GetHistory, Query
from woundledger.engine.course import moment_after
from woundledger.engine.events import CommandRecorded
from woundledger.engine.journal import Journal
from woundledger.engine.parse import Sendable, not_started, parse, read
from woundledger.engine.timeline import present, state_of
from woundledger.engine.undoing import last_of
from woundledger.errors import DamageError, nothing_to_do, unknown
from woundledger.ledger import campaign_name, only_campaign
from woundledger.rules.actions import Action, Blow, Miss
from woundledger.rules.catalog import rule_set, rule_sets
from woundledger.rules.dice import GivenDice
from woundledger.rules.display import Chart, figure_named
from woundledger.rules.fields import Field, fields_of
from woundledger.rules.interface import AnyRuleSet
from woundledger.rules.tables import folded, section
from woundledger.rules.values import Json, Name, Number, Side, as_name, conform, counted, spoken, spoken_stat
from woundledger.store.backups import back_up, backups_of, rotate
from woundledger.store.exports import Export, export_to
from woundledger.store.exports import export as export_campaign
from woundledger.store.files import publish, scratch_for, write_whole
from woundledger.store.location import connect, file_of
from woundledger.store.restore import restore as restore_backup
from woundledger.store.restore_lock import is_wanted
from woundledger.store.sql import SqlDatabase
from woundledger.store.verify import Verdict
from woundledger.store.verify import verify as verify_campaign
from woundledger.views.discord import for_discord
from woundledger.views.encounters import Encounter
from woundledger.views.history import History, whole_history
from woundledger.views.in_play import RECENT, in_play
from woundledger.views.lean import Follower, LeanUpdate
from woundledger.views.markdown import markdown
from woundledger.views.names import label
from woundledger.views.odds import BlowOdds, blow_odds, by_area, location_odds
from woundledger.views.replay.compile import ReplayRequest, compile_replay, numbered_replay
from woundledger.views.replay.model import Frame, RecapPart, Replay, Status
from woundledger.views.replay.pictures import PictureSources, picture_sources
from woundledger.views.replay.scenes import find_encounter
from woundledger.views.results import refusal
from woundledger.views.rows import Row
from woundledger.views.spreadsheet import spreadsheet
from woundledger.views.state import open_choices, state_among
from woundledger.views.updates import PlayersView
from woundledger.views.whatif.estimates import Estimate
from woundledger.views.whatif.preview import RulesPreview, preview_rules
from woundledger.views.whatif.recorded import WhatIf, what_if
from woundledger.views.whatif.script import Question
from woundledger.views.whatif.trials import Measure, Prospects, Trials, trials
