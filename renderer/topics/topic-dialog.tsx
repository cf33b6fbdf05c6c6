import { type ReactNode, useState } from 'react';
import { messageOf } from '../../shared/errors.ts';
import type { Topic } from '../../shared/topics.ts';
import { call } from '../app/bridge.ts';
import { Button } from '../components/button.tsx';
import { Dialog } from '../components/dialog.tsx';
import { TextField } from '../components/fields.tsx';
import { Notice } from '../components/states.tsx';
import { selectTopic } from './topic-store.ts';

/** Changes `topic`, or adds one. */
export function TopicDialog({ topic, onClose }: { topic?: Topic; onClose(): void }): ReactNode {
  const [name, setName] = useState(topic?.name ?? '');
  const [words, setWords] = useState(topic?.words.join(', ') ?? '');
  const [seeds, setSeeds] = useState(topic?.seeds.join('\n') ?? '');
  const [problem, setProblem] = useState<string>();

  const save = async (): Promise<void> => {
    try {
      selectTopic(await call('topics.save', { topicId: topic?.id, name, words, seeds }));
      onClose();
    } catch (error) {
      setProblem(messageOf(error));
    }
  };
  const actions = (
    <>
      <Button onPress={onClose}>Cancel</Button>
      <Button variant="primary" onPress={save}>
        {topic ? 'Save' : 'Add topic'}
      </Button>
    </>
  );
  return (
    <Dialog title={topic ? 'Edit topic' : 'New topic'} onClose={onClose} actions={actions}>
      <TextField label="Name" placeholder="Beekeeping" autoFocus value={name} onChange={setName} onEnter={save} />
      <TextField
        label="Words and phrases"
        placeholder="bee, hive, queen, swarm, varroa mite"
        hint="Five to ten that its pages would use, in their language, with commas between."
        rows={2}
        value={words}
        onChange={setWords}
      />
      <TextField
        label="Seeds"
        placeholder="bees.example.org/links"
        hint="Pages to start from, one on each line. They need only lead to the topic."
        rows={4}
        value={seeds}
        onChange={setSeeds}
      />
      {problem && <Notice tone="problem">{problem}</Notice>}
    </Dialog>
  );
}
