import sqlite3
import unittest
from contextlib import closing

import pandas as pd
from demo import PROJECT, export, posts


class Pandas(unittest.TestCase):
    def assert_holds_the_posts(self, frame: pd.DataFrame, time: str = "postedAt") -> None:
        found = {row.id: (row.author, row.text, pd.Timestamp(getattr(row, time))) for row in frame.itertuples()}
        self.assertEqual(len(frame), len(posts()))
        self.assertEqual(found, {row["id"]: (row["author"], row["text"], pd.Timestamp(row["postedAt"])) for row in posts()})

    def test_jsonl(self) -> None:
        self.assert_holds_the_posts(pd.read_json(export("posts.jsonl"), lines=True))

    def test_csv(self) -> None:
        frame = pd.read_csv(export("posts.csv"))
        self.assert_holds_the_posts(frame.assign(text=frame.text.str.replace(r"^'(?=[-=+@])", "", regex=True)))

    def test_parquet(self) -> None:
        frame = pd.read_parquet(export("posts.parquet"))
        self.assert_holds_the_posts(frame)
        self.assertEqual(str(frame.postedAt.dt.tz), "UTC")
        self.assertEqual([list(quotes) for quotes in frame.quotes], [row["quotes"] for row in posts()])

    def test_view(self) -> None:
        with closing(sqlite3.connect(PROJECT)) as db:
            self.assert_holds_the_posts(pd.read_sql("SELECT * FROM posts", db), "posted_at")
