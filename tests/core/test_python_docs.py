import re
from pathlib import Path

from woundledger import Ledger

PAGE = Path(__file__).parents[2] / "docs" / "python.md"


def test_the_example_runs_and_leaves_its_campaign(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    [example] = re.findall(r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)
    exec(example, {})
    with Ledger("campaigns.db", read_only=True) as ledger:
        assert ledger.campaign().state().combatants["mira"].hp == 22
