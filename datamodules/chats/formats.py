"""The file formats of the real conversations. Each function gives an id and turns for each one."""

import csv
import io
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import cycle, groupby
from pathlib import Path

from datamodules.cleaning import detokenised
from emotrace.corpora.parsing import read_text

Turns = list[tuple[str | None, str]]
Dialogues = Iterator[tuple[str, Turns]]

_IRC_MESSAGE = re.compile(r"^\[\d\d:\d\d\] <(\S+)> (.+)$", re.MULTILINE)
_IRC_ADDRESSEE = re.compile(r"([^\s:,]+)[:,]? +(.+)")
_CASINO_MOVES = {"Submit-Deal", "Accept-Deal", "Reject-Deal", "Walk-Away"}
_SHORTEST_THREAD, _LONGEST_THREAD = 4, 30


def rows(path: Path) -> Iterator[dict[str, str]]:
    """A table's rows. Of the tab-separated files, those called .txt quote nothing."""
    return csv.DictReader(
        io.StringIO(read_text(path)),
        delimiter="," if path.suffix == ".csv" else "\t",
        quoting=csv.QUOTE_NONE if path.suffix == ".txt" else csv.QUOTE_MINIMAL,
    )


def twitter_care(path: Path) -> Dialogues:
    for number, exchange in enumerate(json.loads(read_text(path))):
        turns: Turns = [
            (
                "customer" if "client" in each else "agent",
                re.sub(r"\blink\s*$", "", each["message"]),
            )
            for each in exchange["dialogContent"]
        ]
        yield f"{path.stem}-{number}", [*turns, ("agent", exchange["agentURL"]["url_utterance"])]


def ubuntu_irc(path: Path) -> Dialogues:
    """A thread is what one asker wrote, with what was addressed to them, without the nicknames."""
    messages = _IRC_MESSAGE.findall(read_text(path))
    nicks = {nick.lower() for nick, _ in messages}
    threads: dict[str, Turns] = defaultdict(list)
    helpers = set()
    for nick, text in messages:
        nick, to = nick.lower(), ""
        if (found := _IRC_ADDRESSEE.match(text)) and found[1].lower() in nicks:
            to, text = found[1].lower(), found[2]
        if to and nick not in threads:
            helpers.add(nick)
        if (asker := to if nick in helpers else nick) and asker not in helpers:
            threads[asker].append((nick, text))
    for number, turns in enumerate(threads.values()):
        if len(turns) >= _SHORTEST_THREAD:
            yield f"{path.name[:10]}-{number}", turns[:_LONGEST_THREAD]


def casino(path: Path) -> Dialogues:
    for dialogue in json.loads(read_text(path)):
        said = [each for each in dialogue["chat_logs"] if each["text"] not in _CASINO_MOVES]
        yield str(dialogue["dialogue_id"]), [(each["id"], each["text"]) for each in said]


def topical_chat(path: Path) -> Dialogues:
    for key, dialogue in json.loads(read_text(path)).items():
        yield key[:10], [(each["agent"], each["message"]) for each in dialogue["content"]]


def convabuse(path: Path) -> Dialogues:
    for number, row in enumerate(rows(path)):
        columns = ("prev_agent", "prev_user", "agent", "user")
        yield str(number), [(c.removeprefix("prev_"), row[c]) for c in columns if row[c] != "_"]


def multidogo(path: Path) -> Dialogues:
    for number, (_, own) in enumerate(groupby(rows(path), lambda row: row["conversationId"])):
        yield f"{path.stem}-{number}", [("customer", row["utterance"]) for row in own]


def empathic_reactions(path: Path) -> Dialogues:
    for number, row in enumerate(rows(path)):
        yield str(number), [(None, row["essay"])]


def edos(path: Path) -> Dialogues:
    """The subtitles name no speakers, so two are taken to alternate."""
    for row in rows(path):
        yield row["Count"], list(zip(cycle("AB"), map(detokenised, row["Dialog"].splitlines())))


def xed(path: Path) -> Dialogues:
    column = int(path.name.startswith("neu"))
    for number, line in enumerate(read_text(path).splitlines()):
        yield f"{path.name[:2]}-{number}", [(None, detokenised(line.split("\t")[column]))]


def emocontext(path: Path) -> Dialogues:
    for row in rows(path):
        yield row["id"], list(zip(cycle(("user", "bot")), (row[f"turn{n}"] for n in "123")))
