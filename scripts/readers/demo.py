"""The crawled demo forum that main.ts provides, and its exports."""
import functools
import json
import os
import shutil
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path

PROJECT = os.environ["FOCUS_PROJECT"]


def export(name: str, *flags: str, project: str = PROJECT) -> str:
    """Exports to a new file or folder of this name, and gives its path."""
    out = os.path.join(tempfile.mkdtemp(dir="."), name)
    command = [os.environ["FOCUS_NODE"], os.environ["FOCUS_LAUNCHER"], "export", "--project", project, "--out", out]
    done = subprocess.run([*command, *flags], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return out


@functools.cache
def posts(project: str = PROJECT) -> list[dict]:
    """What every other format is compared with."""
    with Path(export("posts.jsonl", project=project)).open(encoding="utf-8") as lines:
        rows = [json.loads(line) for line in lines]
    assert len(rows) > 100, "the demo forum was not crawled"
    return rows


@functools.cache
def awkward_project() -> str:
    """A copy in which some posts have no time, and some hold what a format may trip over."""
    copy = shutil.copy(PROJECT, "awkward.focus")
    text = "From here on\n>From there \n=41 is no code\n" + "From 谢谢 é🌻 " * 200
    with closing(sqlite3.connect(copy)) as db, db:
        db.execute("UPDATE thread_posts SET posted_at = NULL WHERE id % 3 = 0 OR thread_id = 2")
        db.execute("UPDATE thread_posts SET text = ?, author = ? WHERE id % 7 = 0", (text, 'Jörg "<&>", 小王 of the long name'))
        db.execute("UPDATE thread_posts SET author = ?, member_id = NULL WHERE id % 11 = 0", ('Lee, "A\\B" <a@b>',))
        db.execute("UPDATE threads SET title = ? WHERE id % 2 = 0", ("Größe 🌻 =?utf-8?q?x?= " * 5 + "end",))
    return copy
