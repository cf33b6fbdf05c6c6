import unittest
from collections import Counter

import networkx as nx
import pandas as pd
from demo import awkward_project, export, posts


class NetworkX(unittest.TestCase):
    def test_gexf_has_every_member_and_quote(self) -> None:
        graph = nx.read_gexf(export("network.gexf", "--what", "network"))
        self.assertTrue(graph.is_directed())
        self.assertEqual(dict(graph.nodes(data="posts")), Counter(row["memberId"] for row in posts()))
        author = {row["id"]: row["memberId"] for row in posts()}
        replies = Counter(
            (row["memberId"], target)
            for row in posts()
            for target in {author[id] for id in row["repliesTo"]} - {row["memberId"]}
        )
        self.assertGreater(len(replies), 5)
        found = {(source, target): tie["quotes"] + tie["nested"] for source, target, tie in graph.edges(data=True)}
        self.assertEqual({pair: count for pair, count in found.items() if count}, replies)

    def test_csv_is_the_same_graph(self) -> None:
        flags = ("--what", "network", "--pseudonymise")
        graph = nx.read_gexf(export("network.gexf", *flags))
        listed = nx.from_pandas_edgelist(pd.read_csv(export("network.csv", *flags)), edge_attr=True, create_using=nx.DiGraph)
        self.assertCountEqual(listed.edges(data="weight"), graph.edges(data="weight"))
        members = pd.read_parquet(export("members.parquet", "--what", "members", "--pseudonymise"))
        self.assertEqual(dict(zip(members.id, members.name)), dict(graph.nodes(data="label")))

    def test_names_stay_text(self) -> None:
        graph = nx.read_gexf(export("network.gexf", "--what", "network", project=awkward_project()))
        self.assertIn('Lee, "A\\B" <a@b>', dict(graph.nodes(data="label")).values())
