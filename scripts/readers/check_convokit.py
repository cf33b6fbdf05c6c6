import unittest

from convokit import Corpus
from demo import PROJECT, awkward_project, export, posts


class ConvoKit(unittest.TestCase):
    def assert_traverses(self, project: str) -> None:
        corpus = Corpus(filename=export("corpus", "--format", "convokit", project=project))
        walked = [post for thread in corpus.iter_conversations() for post in thread.traverse("dfs")]
        self.assertCountEqual(
            [(post.id, post.speaker.meta["author"], post.text, post.meta["postedAt"]) for post in walked],
            [(row["id"], row["author"], row["text"], row["postedAt"]) for row in posts(project)],
        )

    def test_demo(self) -> None:
        self.assert_traverses(PROJECT)

    def test_posts_without_a_time(self) -> None:
        self.assert_traverses(awkward_project())
