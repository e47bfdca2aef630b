// The analyses, from the JSON that payload.py writes. Turn numbers become references to turns.

const payload = JSON.parse(document.getElementById("data").textContent);
const colours = new Map(payload.labels);

export const { digest, modelLabels, by } = payload;

/** Every label in the page, the negative ones last. */
export const labels = [...colours.keys()];
export const colourOf = (label) => colours.get(label) ?? "var(--accent)";

class Turn {
  flip = null;
  previous = null; // the speaker's last turn that has an emotion

  constructor(conversation, number, [speaker, text, time, emotion, percents, spans]) {
    Object.assign(this, { conversation, number, speaker, text, time, emotion, percents, spans });
  }

  /** The model's probability for a label, or undefined if it gave none. */
  scoreOf(label) {
    const found = this.percents[modelLabels.indexOf(label)];
    return found === undefined ? found : found / 100;
  }
}

function readConversation({ id, size, turns: rawTurns, flips, speakers }, position) {
  const conversation = { id, size, position, groups: [] };
  const turns = rawTurns.map((raw, number) => new Turn(conversation, number, raw));
  const read = Map.groupBy(
    turns.filter((turn) => turn.emotion !== null),
    (turn) => turn.speaker,
  );
  for (const [name, own] of read) {
    if (name !== null) own.forEach((turn, place) => (turn.previous = own[place - 1] ?? null));
  }
  conversation.turns = turns;
  conversation.flips = flips.map(([number, from, to, score, kind, cause, causes]) => {
    const triggers = causes.map(([trigger, score]) => ({ turn: turns[trigger], score }));
    return (turns[number].flip = { turn: turns[number], from, to, score, kind, cause, triggers });
  });
  conversation.speakers = speakers.map(([name, concern, worst, triggers]) => ({
    name,
    concern,
    read: read.get(name) ?? [],
    worst: turns[worst],
    triggers: triggers.map((number) => turns[number]),
  }));
  return conversation;
}

export const conversations = payload.conversations.map(readConversation);
export const allTurns = conversations.flatMap((each) => each.turns);
export const isSingle = conversations.length === 1;

/** Each speaker's turns that have an emotion, across conversations, the most talkative first. */
export const bySpeaker = [
  ...Map.groupBy(
    allTurns.filter((turn) => turn.speaker !== null && turn.emotion !== null),
    (turn) => turn.speaker,
  ),
].sort(([, a], [, b]) => b.length - a.length);

/** The groups of `--by`. */
export const groups = payload.groups.map((group) => ({ ...group, name: group.value || "(none)" }));
for (const group of groups) {
  for (const position of group.positions) conversations[position].groups.push(group.name);
}

/** The groups of similar triggers before flips of a kind: "negative" or "recovery". */
export function triggerGroups(kind) {
  const example = ([position, trigger, flip]) => {
    const { turns } = conversations[position];
    return { trigger: turns[trigger], flip: turns[flip].flip };
  };
  return payload.triggerGroups[kind].map((group) => ({
    ...group,
    examples: group.examples.map(example),
  }));
}
