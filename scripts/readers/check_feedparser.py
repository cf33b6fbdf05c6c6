import os
import shutil
import sqlite3
import subprocess
import unittest
import uuid
from contextlib import closing

import feedparser
from demo import awkward_project, posts


class Feedparser(unittest.TestCase):
    def test_a_digest_is_a_feed_of_every_unread_post(self) -> None:
        project = shutil.copy(awkward_project(), "watched.focus")
        with closing(sqlite3.connect(project)) as db, db:
            db.execute("INSERT INTO saved_searches (name, search, read_up_to) VALUES ('All <&>', '{}', 0)")
        command = [os.environ["FOCUS_NODE"], os.environ["FOCUS_LAUNCHER"], "digest", "--project", project]
        feed = feedparser.parse(subprocess.run([*command, "--format", "atom"], capture_output=True, check=True).stdout)
        self.assertEqual((feed.version, feed.bozo), ("atom10", False))
        rows = posts(awkward_project())
        self.assertCountEqual(
            [(entry.link, entry.author_detail.name, entry.title.removeprefix("Re: "), entry.get("published")) for entry in feed.entries],
            [(row["url"], row["author"], row["threadTitle"], row["postedAt"]) for row in rows],
        )
        self.assertEqual(len({uuid.UUID(entry.id) for entry in feed.entries}), len(rows))
        for entry in feed.entries:
            self.assertTrue(entry.updated_parsed and entry.content[0].value)
            self.assertEqual([tag.term for tag in entry.tags], ["All <&>"])
