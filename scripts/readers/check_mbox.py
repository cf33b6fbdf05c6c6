import email
import email.policy
import mailbox
import unittest
from contextlib import closing
from datetime import datetime

from demo import awkward_project, export, posts


class Mbox(unittest.TestCase):
    def test_each_post_is_a_message_in_its_thread(self) -> None:
        rows = posts(awkward_project())
        with closing(mailbox.mbox(export("posts.mbox", project=awkward_project()))) as box:
            messages = [email.message_from_bytes(box.get_bytes(key), policy=email.policy.default) for key in box.keys()]
        self.assertEqual(len(messages), len(rows))
        seen = {}
        for row, message in zip(rows, messages):
            self.assertEqual(message.defects, [])
            self.assertEqual(message["From"].addresses[0].display_name, row["author"])
            self.assertEqual(message["Subject"].removeprefix("Re: "), row["threadTitle"])
            self.assertIn(row["text"], message.get_content())
            if row["postedAt"]:
                self.assertEqual(message["Date"].datetime, datetime.fromisoformat(row["postedAt"].replace("Z", "+00:00")))
            if row["position"] == 1:
                self.assertIsNone(message["In-Reply-To"])
            else:
                parent = seen[message["In-Reply-To"]]
                self.assertEqual(parent["threadId"], row["threadId"])
                self.assertTrue(parent["id"] == row["replyTo"] or (not row["replyTo"] and parent["position"] == 1))
            seen[message["Message-ID"]] = row
